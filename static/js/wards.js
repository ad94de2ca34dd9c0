// The pages of cases and groups: a chart that follows the game, and a checkbox that ticks a whole list.

let drawn;

// The chart costs more than the page, so it is fetched once for each revision, and only while there is one to draw.
function redraw() {
  const revision = document.getElementById("live").dataset.charted;
  const chart = document.getElementById("chart");
  if (chart && revision && revision !== drawn) htmx.trigger(chart, "redraw");
  drawn = revision;
  // A forecast takes seconds, so it is kept and marked.
  const forecast = document.querySelector(".forecast");
  forecast?.classList.toggle("stale", Number(forecast.dataset.revision) < Number(revision));
}

for (const name of ["htmx:load", "htmx:afterSettle"]) document.addEventListener(name, redraw);

const picksOf = (box) => Array.from(document.querySelectorAll(box.dataset.picks));

function showTicked() {
  for (const box of document.querySelectorAll("[data-picks]")) {
    const picks = picksOf(box);
    box.checked = picks.every((pick) => pick.checked);
    box.indeterminate = !box.checked && picks.some((pick) => pick.checked);
  }
}

document.addEventListener("change", ({ target }) => {
  if (target.dataset.picks) for (const pick of picksOf(target)) pick.checked = target.checked;
  showTicked();
});
document.addEventListener("htmx:afterSettle", showTicked);
