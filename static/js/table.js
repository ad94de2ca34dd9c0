// The GM's table: the tray takes the keyboard, a long advance goes on by itself, and digits open a character.

const going = document.getElementById("go-on");
let whole = 0;
let isStopped = false;

document.addEventListener("go-on", ({ detail }) => {
  if (isStopped) {
    isStopped = false;
    return;
  }
  whole = Math.max(whole, detail.remaining);
  going.hidden = false;
  going.querySelector("progress").value = 1 - detail.remaining / whole;
  going.elements.head.value = detail.head;
  htmx.trigger(going, "submit");
});

// The part that asks for no other, or is refused, is the last.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.pathInfo.requestPath.endsWith("/go-on")) return;
  if (detail.xhr.getResponseHeader("HX-Trigger")?.includes('"go-on"') && !going.hidden) return;
  going.hidden = true;
  whole = 0;
  isStopped = false;
});

going.querySelector("[data-stop]").addEventListener("click", () => {
  going.hidden = isStopped = true;
});

document.addEventListener("add-another", () => document.getElementById("add-character")?.click());

// On a narrow screen, or far down a long table, the result of a click may be out of sight.
document.addEventListener("said", ({ detail: { text, onBoard } }) => {
  const isOfATurn = document.getElementById("turn")?.hasAttribute("data-fresh");
  const box = document.getElementById(isOfATurn ? "turn" : "latest")?.getBoundingClientRect();
  const isInSight = !box || (box.top >= 0 && box.top < innerHeight - 80);
  if (text) htmx.trigger(document.body, onBoard && isInSight ? "announce" : "toast", { value: text });
});

const asked = new WeakSet();

function focusTheTray() {
  const fresh = Array.from(document.querySelectorAll("#tray .need > input")).filter((field) => !asked.has(field));
  const isTyping =
    document.activeElement.matches("input:not([type=checkbox], [type=radio]), textarea") &&
    document.activeElement.value;
  for (const field of fresh) asked.add(field);
  const totals = document.getElementById("typing-totals");
  if (totals && localStorage.getItem("typing") === "totals") totals.checked = true;
  if (!isTyping && !document.querySelector("dialog[open]")) fresh[0]?.focus();
}

document.addEventListener("htmx:afterSettle", focusTheTray);
focusTheTray();

document.addEventListener(
  "change",
  ({ target }) => target.matches("#tray [name=typing]") && localStorage.setItem("typing", target.value),
);

document.addEventListener("keydown", (event) => {
  const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.defaultPrevented);
  const isTyping = event.target.matches("textarea, select, input:not([type=checkbox], [type=radio])");
  const isInARow = event.target.matches(".adjust [name=change]");
  if (event.key === "Escape" && isInARow) event.target.value = "";
  if (event.key === "Escape" && isTyping && event.target.closest("#board")) return event.target.blur();
  const place = event.code.match(/^Digit([1-9])$/)?.[1];
  // Some keyboards type digits or signs with Shift and a digit.
  const goesOn = isInARow && !event.target.value && event.shiftKey && !/[\d+=-]/.test(event.key);
  if (!place || !isPlain || (isTyping && !goesOn) || event.key === "+" || document.querySelector("dialog[open]"))
    return;
  const row = document.querySelectorAll(".character:not(.crowd), #order .bare")[place - 1];
  event.preventDefault();
  if (!event.shiftKey) return row?.querySelector(".treat")?.click();
  const field = row?.querySelector("[name=change]");
  field?.focus();
  field?.select();
});

// A large table's folded rows are fetched only while someone looks at them.
function fetchMoreRows() {
  const body = document.querySelector("#more-rows[open] > div");
  if (body) htmx.trigger(body, "wanted");
}

document.addEventListener("toggle", ({ target }) => target.id === "more-rows" && fetchMoreRows(), { capture: true });
document.addEventListener("change", ({ target }) => target.id === "more-page" && fetchMoreRows());
document.addEventListener("changed", fetchMoreRows);
