// Short ways to do things: data-key presses a button, ? lists the keys, and data-copy copies text.

const MOD_LABEL = /Mac|iPhone|iPad/.test(navigator.platform) ? "⌘" : "Ctrl";
const TYPING = "textarea, select, [contenteditable], input:not([type=checkbox], [type=radio], [type=file])";

function keyName(event) {
  const key = event.key.toLowerCase();
  // Shift is already part of a symbol such as "?".
  const isShifted = event.shiftKey && (key.length > 1 || key !== key.toUpperCase());
  const held = [];
  if (event.ctrlKey || event.metaKey) held.push("mod");
  if (event.altKey) held.push("alt");
  if (isShifted) held.push("shift");
  return [...held, key].join("+");
}

const keyed = (scope) => Array.from(scope.querySelectorAll("[data-key]"));
const keysOf = (element) => element.dataset.key.split(" ");
const create = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

function capsFor(name) {
  const label = (key) => (key === "mod" ? MOD_LABEL : key[0].toUpperCase() + key.slice(1));
  return name.split(/\+(?=.)/).flatMap((key) => [create("kbd", label(key)), " "]);
}

function listKeys() {
  const sheet = document.getElementById("keys-template").content.cloneNode(true);
  const labels = new Map(keyed(document).map((element) => [keysOf(element)[0], element.dataset.keyLabel]));
  for (const [name, label] of labels) {
    if (!label) continue;
    const caps = create("dt");
    caps.append(...capsFor(name));
    sheet.querySelector("dl").append(caps, create("dd", label));
  }
  for (const more of document.querySelectorAll("template[data-more-keys]"))
    sheet.querySelector("dl").append(more.content.cloneNode(true));
  document.getElementById("dialog-body").replaceChildren(sheet);
  htmx.trigger(document.body, "open-dialog");
}

// A row's field that has just been sent has no typing left to undo, so Ctrl+Z there means the command.
// So does the key of a button with data-after-a-row, such as Next.
let sentField = null;

function noteSent({ target }) {
  sentField = target.matches(".adjust") ? target.elements.change : null;
}

document.addEventListener("submit", noteSent, { capture: true });
for (const name of ["input", "not-accepted", "focusout"]) document.addEventListener(name, () => (sentField = null));

function worksWhileTyping(field, name, element) {
  if (field !== sentField) return false;
  return name.startsWith("mod+") ? !field.value : element.hasAttribute("data-after-a-row");
}

document.addEventListener("keydown", (event) => {
  if (!event.key || event.repeat || event.defaultPrevented) return;
  const name = keyName(event);
  const isTyping = event.target.matches(TYPING);
  const dialog = document.querySelector("dialog[open]");
  if (name === "?" && !dialog && !isTyping) return listKeys();

  const element = keyed(dialog ?? document).find((other) => keysOf(other).includes(name) && !other.disabled);
  if (!element || (isTyping && !worksWhileTyping(event.target, name, element))) return;
  event.preventDefault();
  // The turn has passed, so the next keys are not for that row either.
  if (isTyping && !name.startsWith("mod+")) event.target.blur();
  if (element.matches(TYPING)) element.focus();
  else element.click();
});

function copy(button) {
  const field = document.getElementById(button.dataset.copy);
  if (field.select) field.select();
  else getSelection().selectAllChildren(field);
  // The clipboard API needs HTTPS, which a table's own network lacks.
  const isCopied = document.execCommand("copy");
  const toast = isCopied
    ? { text: "Copied.", kind: "good" }
    : { text: "It is selected: copy it by hand.", kind: "warn" };
  htmx.trigger(document.body, "toast", toast);
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-list-keys]")) listKeys();
  if (target.closest("[data-copy]")) copy(target.closest("[data-copy]"));
});
