// Copy as text copies as soon as its dialog is open. The dialog's button stays, for a browser that refuses.

document.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "dialog-body") target.querySelector("[data-copy][data-at-once]")?.click();
});
