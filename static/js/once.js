// A double click would send a form twice, and the browser shows only the second answer, which finds the work done.
const PATIENCE = 10_000;
const sentAt = new Map();

window.addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || form.getAttribute("method") !== "post") return;
  if (sentAt.has(form) && event.timeStamp - sentAt.get(form) < PATIENCE) event.preventDefault();
  else sentAt.set(form, event.timeStamp);
});

// Back brings the page out of the browser's cache as it was left.
window.addEventListener("pageshow", () => sentAt.clear());
