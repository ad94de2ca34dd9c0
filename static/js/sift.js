// A long list of boxes to tick has a search box, which hides those that don't match. What is hidden stays ticked.

function sift(search) {
  const words = search.value.toLowerCase().split(" ");
  for (const label of search.parentElement.querySelectorAll(".check")) {
    const name = label.textContent.toLowerCase();
    label.hidden = !words.every((word) => name.includes(word));
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-sifts]")) sift(target);
});

// Enter ticks the first match, and must not send the form. The words are selected, so that the next name replaces them.
document.addEventListener("keydown", (event) => {
  const search = event.target;
  if (event.key !== "Enter" || !search.matches("[data-sifts]")) return;
  event.preventDefault();
  if (!search.value.trim()) return;
  const first = search.parentElement.querySelector(".check:not([hidden]) input");
  if (first && !first.checked) first.click();
  search.select();
});
