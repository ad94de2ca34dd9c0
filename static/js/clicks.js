// Clicks that were not meant: the second of a double click, and one that lands on a button which has just slid there.

const DOUBLE_CLICK_MS = 350;
const STRAY_CLICK_MS = 500;

// The second click of a double click is held back. A third shows that someone is counting, so it counts after all.
// Undo, Redo and whatever has data-repeats are there to be pressed in runs.
let lastClick = { time: 0, held: null };

function holdDoubleClick(event) {
  if (event.detail === 0) return;
  const button = event.target.closest("button[hx-post], form button:not([type=button])");
  const isQuick = event.detail > 1 && event.timeStamp - lastClick.time < DOUBLE_CLICK_MS;
  const { held } = lastClick;
  lastClick = { time: event.timeStamp, held: null };
  if (!button || !isQuick || button.closest(".rewind, [data-repeats]")) return;
  if (event.detail > 2 && button.closest("[hx-post]")) {
    if (held === button) button.click();
    return;
  }
  lastClick.held = button;
  event.preventDefault();
  event.stopPropagation();
}

// The first click's answer may slide another button under the pointer, and the second click isn't meant for that.
let lastPress = { time: -Infinity };

function holdStrayClick(event) {
  const button = event.target.closest("button[hx-post]");
  if (event.detail === 0 || !button) return;
  const press = { time: event.timeStamp, x: event.x, y: event.y, meaning: button.getAttribute("hx-vals") };
  const isSameSpot = Math.hypot(press.x - lastPress.x, press.y - lastPress.y) < 4;
  if (isSameSpot && press.time - lastPress.time < STRAY_CLICK_MS && press.meaning !== lastPress.meaning)
    event.stopPropagation();
  else lastPress = press;
}

document.addEventListener("click", holdStrayClick, { capture: true });
document.addEventListener("click", holdDoubleClick, { capture: true });
