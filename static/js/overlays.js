// What lies over a page: the shared dialog, menus, toasts, and words for screen readers.

const TOAST_MS = 5000;
const MOST_TOASTS = 3;
const GAP_PX = 8;

const dialog = document.getElementById("dialog");
const dialogBody = document.getElementById("dialog-body");
const toasts = document.getElementById("toasts");
const announcer = document.getElementById("announcer");
const notices = document.getElementById("notices");

let opener = null;

function openDialog() {
  dialog.setAttribute("aria-label", dialogBody.querySelector("h1, h2")?.textContent ?? "Dialog");
  const wasOpen = dialog.open;
  if (!wasOpen) {
    opener = document.activeElement;
    dialog.showModal();
    // Everything outside a modal dialog is inert, and Retry must stay within reach.
    dialog.append(notices);
  }
  if (wasOpen && dialogBody.contains(document.activeElement)) return;
  (dialogBody.querySelector("[aria-invalid=true]") ?? dialogBody.querySelector("[autofocus]"))?.focus();
}

function closeDialog() {
  if (!dialog.open) return;
  dialog.close();
  tidyDialog();
}

function tidyDialog() {
  if (dialog.open || notices.parentElement !== dialog) return;
  document.body.append(notices);
  dialogBody.replaceChildren();
  const shown = opener.isConnected ? opener : document.getElementById(opener.id);
  (shown?.closest(".menu:not([open])")?.querySelector("summary") ?? shown)?.focus({ preventScroll: true });
}

document.addEventListener("htmx:afterSwap", ({ target }) => {
  if (target !== dialogBody) return;
  if (dialogBody.childElementCount) openDialog();
  else closeDialog();
});
// htmx gives [autofocus] the focus as it settles; a field with an error needs it more.
document.addEventListener("htmx:afterSettle", ({ target, detail }) => {
  if (detail.xhr?.status === 422) target.querySelector("[aria-invalid=true]")?.focus();
});
document.addEventListener("open-dialog", openDialog);
document.addEventListener("close-dialog", closeDialog);
dialog.addEventListener("close", tidyDialog);
// After Esc, "close" comes a frame late, and the next key would be lost in a hidden field. A file picker cancels too.
dialog.addEventListener("cancel", ({ target }) => target === dialog && closeDialog());

// The text of a [data-keeps-text] form outlasts a stray Esc or click. Saving it or Cancel forgets it.
const KEPT_TEXT = "[data-keeps-text] textarea";
const keyOf = (form) => `draft ${form.getAttribute("hx-post")}`;

function forgetText(element) {
  const form = element?.closest("[data-keeps-text]");
  if (form) sessionStorage.removeItem(keyOf(form));
}

dialog.addEventListener("input", ({ target }) => {
  if (target.matches(KEPT_TEXT)) sessionStorage.setItem(keyOf(target.form), target.value);
});
dialog.addEventListener("click", ({ target }) => forgetText(target.closest("[data-close]")));
document.addEventListener("accepted", ({ detail }) => forgetText(detail.source));
dialogBody.addEventListener("htmx:afterSwap", () => {
  const field = dialogBody.querySelector(KEPT_TEXT);
  if (field) field.value = sessionStorage.getItem(keyOf(field.form)) ?? field.value;
});
dialog.addEventListener("keydown", ({ key, ctrlKey, metaKey, target }) => {
  if (key === "Enter" && (ctrlKey || metaKey) && target.matches(KEPT_TEXT)) target.form.requestSubmit();
});

// On the press, so that selecting text and letting go outside doesn't close it; nor does the opener's double click.
dialog.addEventListener("mousedown", (event) => {
  const box = dialog.getBoundingClientRect();
  const isInside = event.x >= box.left && event.x <= box.right && event.y >= box.top && event.y <= box.bottom;
  if (event.target !== dialog || isInside) return;
  event.preventDefault();
  if (event.detail < 2) closeDialog();
});

document.addEventListener("click", ({ target }) => {
  for (const menu of document.querySelectorAll(".menu[open]")) {
    if (!menu.contains(target) || target.closest(".menu-items :is(a, button)")) menu.open = false;
  }
  if (target.closest("[data-close]")) closeDialog();
  const template = document.getElementById(target.closest("[data-dialog]")?.dataset.dialog);
  if (template) {
    dialogBody.replaceChildren(template.content.cloneNode(true));
    htmx.process(dialogBody);
    openDialog();
  }
});

document.addEventListener("keydown", ({ key }) => {
  const menu = key === "Escape" && document.querySelector(".menu[open]");
  if (!menu) return;
  menu.open = false;
  menu.querySelector("summary").focus();
});

function announce(text) {
  const line = Object.assign(document.createElement("p"), { textContent: text });
  // A live region that has just moved with the dialog is not yet listened to.
  setTimeout(() => announcer.append(line), 100);
  setTimeout(() => line.remove(), 4 * TOAST_MS);
}

// Undo is what someone wants right after reading a toast.
function keepClearOfUndo() {
  toasts.style.bottom = "";
  const undo = document.getElementById("undo")?.getBoundingClientRect();
  const box = toasts.getBoundingClientRect();
  const covers =
    undo && undo.top < box.bottom && undo.bottom > box.top && undo.left < box.right && undo.right > box.left;
  if (covers) toasts.style.bottom = `${innerHeight - undo.top + GAP_PX}px`;
}

function showToast({ value, text = value, kind = "info", id = text, action, dismissed }) {
  const toast = document.getElementById("toast-template").content.firstElementChild.cloneNode(true);
  const [label, actionButton, dismissButton] = toast.children;
  const onClick = (button, then) =>
    button.addEventListener("click", () => {
      toast.remove();
      then?.();
    });
  toast.classList.add(kind);
  toast.dataset.id = id;
  toast.toggleAttribute("data-stays", Boolean(action));
  label.textContent = text;
  actionButton.textContent = action?.label;
  actionButton.hidden = !action;
  onClick(actionButton, action?.run);
  onClick(dismissButton, dismissed);

  for (const other of Array.from(toasts.children)) if (other.dataset.id === id) other.remove();
  toasts.append(toast);
  for (const old of Array.from(toasts.querySelectorAll(".toast:not([data-stays])")).slice(0, -MOST_TOASTS))
    old.remove();
  if (!action) setTimeout(() => toast.remove(), kind === "error" ? 2 * TOAST_MS : TOAST_MS);
  keepClearOfUndo();
  announce(text);
}

for (const name of ["scroll", "htmx:afterSettle"]) {
  document.addEventListener(name, () => toasts.childElementCount && keepClearOfUndo());
}

// A refusal is old news once a command has gone through.
document.addEventListener("accepted", () => toasts.querySelector("[data-id=refusal]")?.remove());
document.addEventListener("toast", ({ detail }) => showToast(detail));
document.addEventListener("announce", ({ detail }) => announce(detail.value));
