// A case's notes save themselves when their field is left. This covers leaving the page from inside the field.

let unsaved = false;

const field = () => document.getElementById("notes-text");
const isOnItsWay = () => field().form.hasAttribute("aria-busy") || document.activeElement === field();

document.addEventListener("input", ({ target }) => (unsaved ||= target === field()));

document.addEventListener("accepted", ({ detail }) => {
  if (detail.submitted.some(([sent, value]) => sent === field() && sent.value === value)) unsaved = false;
});

// Typed and then put back as it was, it has nothing to save.
document.addEventListener("focusout", ({ target }) => {
  if (target === field() && target.value === target.dataset.saved) unsaved = false;
});

// Only a save that was tried and didn't take is worth a question.
window.addEventListener("beforeunload", (event) => {
  if (unsaved && field() && !isOnItsWay()) event.preventDefault();
});

window.addEventListener("pagehide", () => {
  if (!unsaved || !field()) return;
  const { form, value } = field();
  const body = new URLSearchParams({ ...JSON.parse(form.getAttribute("hx-vals")), notes: value });
  body.set("csrfmiddlewaretoken", document.querySelector("meta[name=csrf-token]").content);
  navigator.sendBeacon(form.getAttribute("hx-post"), body);
});
