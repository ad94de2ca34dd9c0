// "Do this later": while its fold is open, a dialog schedules its command and says so on its button.

function follow(fold) {
  const button = fold.closest("form").querySelector(".actions .primary");
  button.dataset.now ??= button.textContent;
  button.textContent = fold.open ? fold.dataset.submit : button.dataset.now;
  fold.querySelector("fieldset").disabled = !fold.open;
}

document.addEventListener("toggle", ({ target }) => target.matches("details.later") && follow(target), true);

document.addEventListener("htmx:afterSwap", ({ target }) => {
  const fold = target.id === "dialog-body" && target.querySelector("details.later");
  if (!fold) return;
  fold.open ||= Boolean(document.querySelector("[data-prepares]"));
  follow(fold);
});
