// Getting about the roster: a click opens a row, digits and arrows reach one, and a group's box ticks all its foes.

const TYPING = "textarea, select, input:not([type=checkbox], [type=radio])";
const ROW_FIELD = ".adjust [name=change]";

const isShown = (element) => !element.closest("details:not([open])");
const shown = (selector) => Array.from(document.querySelectorAll(selector)).filter(isShown);

function tick(box, isTicked) {
  if (box && box.checked !== isTicked) box.click();
}

document.addEventListener("click", ({ target }) => {
  const hasAUseOfItsOwn = target.closest("a, button, input, form, .chip, [data-explain]");
  if (hasAUseOfItsOwn || getSelection().toString()) return;
  const name = target.closest(".character")?.querySelector(".name");
  name?.focus({ preventScroll: true }); // the dialog gives the focus back to what had it
  name?.click();
});

document.addEventListener("change", ({ target }) => {
  const group = target.closest(".group");
  if (!group) return;
  const boxes = Array.from(group.querySelectorAll(".living .pick"));
  const groupBox = group.querySelector(".pick-group");
  if (target === groupBox) {
    const isTicked = groupBox.checked;
    for (const box of boxes) box.checked = isTicked;
  } else {
    groupBox.checked = boxes.length > 0 && boxes.every((box) => box.checked);
  }
});

function goToRow(event, place) {
  const row = shown(".character:not(.crowd), #order .bare")[place - 1];
  event.preventDefault();
  if (!event.shiftKey) {
    row?.querySelector(".name")?.click();
    return;
  }
  const field = row?.querySelector(ROW_FIELD);
  field?.focus();
  field?.select();
}

// With Shift, both the row that is left and the one that is reached are ticked.
function goToNextField(event) {
  const fields = shown(ROW_FIELD);
  const next = fields[fields.indexOf(event.target) + (event.key === "ArrowDown" ? 1 : -1)];
  if (!next) return;
  event.preventDefault();
  if (event.shiftKey) {
    for (const field of [event.target, next]) tick(field.closest(".character").querySelector(".pick"), true);
  }
  next.focus();
}

function leaveField(field) {
  if (field.matches(ROW_FIELD)) field.value = "";
  if (field.closest("#board")) field.blur();
}

document.addEventListener("keydown", (event) => {
  const { target, key } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented) return;
  const isTyping = target.matches(TYPING);
  if (key === "Escape" && isTyping) return leaveField(target);
  if (document.querySelector("dialog[open]")) return;

  const isInAnEmptyRow = target.matches(ROW_FIELD) && !target.value;
  if (isInAnEmptyRow && (key === "ArrowDown" || key === "ArrowUp")) return goToNextField(event);

  const place = event.code.match(/^Digit([1-9])$/)?.[1];
  if (!place || key === "+") return;
  // Some keyboards type digits or signs with Shift and a digit, and in a field those are meant as text.
  const leavesARow = isInAnEmptyRow && event.shiftKey && !/[\d+=-]/.test(key);
  if (!isTyping || leavesARow) goToRow(event, place);
});

// What is typed before the answer has come is the next blow, and not more of this one.
document.addEventListener("queued", ({ detail: { source } }) => {
  if (source.matches(".adjust") && source.contains(document.activeElement)) document.activeElement.select();
});

document.addEventListener("not-accepted", ({ detail: { source } }) => {
  const field = source.matches(".adjust") && source.elements.change;
  if (field && field === document.activeElement) field.selectionStart = field.selectionEnd;
});
