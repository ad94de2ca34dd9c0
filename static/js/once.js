// A second click or Enter while the server is answering would send a form again, and the browser would show only
// the second answer, which finds the work done.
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
