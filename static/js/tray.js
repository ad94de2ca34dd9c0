// The dice tray takes the keyboard. Dice are often typed without looking, so no digit meant for it may go astray.

const SPARE_DICE_MS = 8000;
const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio])";

const fields = () => Array.from(document.querySelectorAll("#tray .need > input"));
const toast = (detail) => htmx.trigger(document.body, "toast", { kind: "warn", ...detail });

function tellUnused(lines, why) {
  const text = lines.filter((line) => line.trim()).join(", ");
  if (text) toast({ id: "unused-dice", text: `“${text}” was not used: ${why}.` });
}

// A new roll gets the focus

const asked = new WeakSet();
const visited = new WeakSet();

function focusNewRoll() {
  const fresh = fields().filter((field) => !asked.has(field));
  if (!fresh.length) return;
  for (const field of fresh) asked.add(field);
  if (localStorage.getItem("typing") === "totals") document.getElementById("typing-totals").checked = true;
  const isTyping = document.activeElement.matches(TEXT_FIELD) && document.activeElement.value;
  if (!isTyping && !document.querySelector("dialog[open]")) fresh[0].focus();
}

document.addEventListener("change", ({ target }) => {
  if (target.matches("#tray [name=typing]")) localStorage.setItem("typing", target.value);
});

// A live refresh can bring the tray while the dialog that asked for it is still open, and holds the focus.
document.addEventListener("focusin", ({ target }) => visited.add(target));
document.getElementById("dialog").addEventListener("close", () => {
  if (!fields().some((field) => visited.has(field))) fields()[0]?.focus();
});

// What is typed while one roll is on its way is held, and goes to the next roll asked for

const ahead = Object.assign(document.createElement("textarea"), { className: "visually-hidden", hidden: true });
ahead.setAttribute("aria-label", "The next roll");
Object.assign(ahead.style, { position: "fixed", top: 0 });
document.body.append(ahead);

let onTheirWay = []; // the ids of the fields that were sent

// Gives the lines typed ahead. The last is the one that Enter has not ended.
function stopHolding() {
  const lines = ahead.value.split("\n");
  onTheirWay = [];
  ahead.value = "";
  ahead.hidden = true;
  const unfinished = lines.pop();
  return [...lines.filter((line) => line.trim()), unfinished];
}

function passOnWhatWasHeld() {
  if (!onTheirWay.length || onTheirWay.some((id) => document.getElementById(id))) return;
  const hadTheKeys = document.activeElement === ahead;
  const [first, ...rest] = stopHolding();
  const next = fields().find((field) => !field.value);
  if (!next) return tellUnused([first, ...rest], "no more dice were asked for");
  if (hadTheKeys || first) next.focus();
  next.value = first;
  next.dispatchEvent(new Event("input", { bubbles: true }));
  if (!rest.length) return;
  ahead.value = rest.join("\n");
  next.form.requestSubmit();
}

document.addEventListener("queued", ({ detail: { source } }) => {
  if (source.id !== "tray" || !fields().includes(document.activeElement)) return;
  const filled = fields().filter((field) => field.value.trim());
  onTheirWay = filled.map((field) => field.id);
  if (!onTheirWay.length) return;
  ahead.hidden = false;
  ahead.focus();
});

document.addEventListener("not-accepted", ({ detail: { source } }) => {
  if (source.id !== "tray" || !onTheirWay.length) return;
  const refused = document.getElementById(onTheirWay[0]);
  tellUnused(stopHolding(), "the roll before it was not taken");
  refused?.focus();
  refused?.select();
});

// The tray may go sooner than the GM expects: a check fails, or a player rolls first. Digits would then open a row,
// and Enter would treat it. So for a moment they are caught, until any other key or a click.

let isInTheTray = false;
let spare = null; // what has been caught, and until when

document.addEventListener("focusin", ({ target }) => {
  isInTheTray = target === ahead || fields().includes(target);
  spare = null;
});

document.addEventListener("pointerdown", ({ target }) => {
  if (!target.closest(".need")) isInTheTray = false;
  spare = null;
});

function catchSpareDiceIfGone() {
  if (!isInTheTray || document.getElementById("tray")) return;
  isInTheTray = false;
  spare = { text: "", until: performance.now() + SPARE_DICE_MS };
}

function catchSpareDice(event) {
  if (!spare || event.key === "Shift") return;
  const isOfARoll = /^([\d ,=]|Enter|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey;
  if (!isOfARoll || performance.now() > spare.until) {
    spare = null;
    return;
  }
  event.preventDefault();
  spare.until = performance.now() + SPARE_DICE_MS;
  spare.text += event.key.length === 1 ? event.key : " ";
  tellUnused([spare.text.trim()], "no more dice were asked for. Press Esc to use the digit keys");
}

document.addEventListener("keydown", catchSpareDice, { capture: true });

document.addEventListener("htmx:afterSettle", () => {
  focusNewRoll();
  passOnWhatWasHeld();
  catchSpareDiceIfGone();
});
focusNewRoll();
