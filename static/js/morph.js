// hx-swap="morph" and "morph:innerHTML": update a page in place, keeping what the user is in the middle of.

const STYLES = { morph: "outerHTML", "morph:outerHTML": "outerHTML", "morph:innerHTML": "innerHTML" };
const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

// Chromium's tab dies some time after moveBefore has moved a <datalist> that a field names.
// Without the method, idiomorph and htmx take an element out and put it back, as in any browser that lacks it.
delete Element.prototype.moveBefore;

const typedIn = new WeakSet();
const toggled = new WeakSet();

document.addEventListener("input", ({ target }) => target.matches(TEXT_FIELD) && typedIn.add(target));

document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) toggled.add(summary.parentElement);
});

// Once the server has taken a field's text, the server says what the field holds.
document.addEventListener("accepted", ({ detail }) => {
  for (const [field, value] of detail.submitted) if (field.value === value) typedIn.delete(field);
});

function keepText(shown, fresh) {
  if (shown.name !== fresh.name) return typedIn.delete(shown);
  if (fresh.matches("input")) fresh.setAttribute("value", shown.value);
  else fresh.value = shown.value;
}

function keepChoice(shown, fresh) {
  if (shown.name !== fresh.name) return;
  if (fresh.matches("select")) {
    const chosen = Array.from(fresh.options).find((option) => option.value === shown.value);
    if (chosen) for (const option of fresh.options) option.defaultSelected = option === chosen;
  } else if (shown.value === fresh.value) {
    fresh.defaultChecked = fresh.checked = shown.checked;
  }
}

// Copying the user's state into the fresh markup leaves the morph nothing to undo.
function beforeNodeMorphed(shown, fresh) {
  if (!(shown instanceof HTMLElement)) return;
  if (shown.hasAttribute("data-own-content")) return false;
  if (typedIn.has(shown)) keepText(shown, fresh);
  else if (shown.matches("input[data-keep], select[data-keep]")) keepChoice(shown, fresh);
  else if (toggled.has(shown) && !fresh.querySelector("[aria-invalid=true]")) fresh.open = shown.open;
}

function morph(style, target, fragment) {
  const focused = document.activeElement;
  const content = Array.from(style === "outerHTML" ? fragment.children : fragment.childNodes);
  const morphed = Idiomorph.morph(target, content, {
    morphStyle: style,
    // Always on, this would also freeze the label of a focused button, and text that was just submitted.
    ignoreActiveValue: typedIn.has(focused),
    callbacks: { beforeNodeMorphed },
  });
  // An element that has changed places has lost the focus.
  if (focused.isConnected && document.activeElement === document.body) focused.focus({ preventScroll: true });
  return morphed;
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => STYLES[style] === "outerHTML",
  handleSwap: (style, target, fragment) => (STYLES[style] ? morph(STYLES[style], target, fragment) : false),
});
