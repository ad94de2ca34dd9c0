// Warns before unsaved work in a [data-draft] is left. Saving replaces that element, and the mark goes with it.

const mark = (element) => element?.closest("[data-draft]")?.toggleAttribute("data-unsaved", true);

// A form beside the draft, such as a preview's, saves nothing.
document.addEventListener("input", ({ target }) => target.closest("aside") || mark(target));
document.addEventListener("click", ({ target }) => mark(target.closest("[data-edits]")));

window.addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-draft][data-unsaved]")) event.preventDefault();
});
