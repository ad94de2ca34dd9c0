// The GM's table: a long advance goes on by itself, results are told, and a large table's fold is filled.

const IN_SIGHT_PX = 80;

// A long advance

const progress = document.getElementById("go-on");
let wholeSeconds = 0;
let isStopped = false;

document.addEventListener("go-on", ({ detail }) => {
  if (isStopped) {
    isStopped = false;
    return;
  }
  wholeSeconds = Math.max(wholeSeconds, detail.remaining);
  progress.hidden = false;
  progress.querySelector("progress").value = 1 - detail.remaining / wholeSeconds;
  progress.elements.head.value = detail.head;
  htmx.trigger(progress, "submit");
});

// The part that asks for no other, or is refused, is the last.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (!detail.pathInfo.requestPath.endsWith("/go-on")) return;
  const asksForAnother = detail.xhr.getResponseHeader("HX-Trigger")?.includes('"go-on"');
  if (asksForAnother && !progress.hidden) return;
  progress.hidden = true;
  wholeSeconds = 0;
  isStopped = false;
});

progress.querySelector("[data-stop]").addEventListener("click", () => {
  isStopped = true;
  progress.hidden = true;
});

// What a command did

function isResultInSight() {
  const result = document.querySelector("#turn[data-fresh]") ?? document.getElementById("latest");
  if (!result) return true;
  const { top } = result.getBoundingClientRect();
  return top >= 0 && top < innerHeight - IN_SIGHT_PX;
}

// On a narrow screen, or far down a long table, the result of a click may be out of sight.
document.addEventListener("said", ({ detail: { text, onBoard } }) => {
  if (!text) return;
  htmx.trigger(document.body, onBoard && isResultInSight() ? "announce" : "toast", { value: text });
});

document.addEventListener("add-another", () => document.getElementById("add-character")?.click());

// A large table's folded rows are fetched only while someone looks at them.

function fetchMoreRows() {
  const body = document.querySelector("#more-rows[open] > div");
  if (body) htmx.trigger(body, "wanted");
}

document.addEventListener("toggle", ({ target }) => target.id === "more-rows" && fetchMoreRows(), { capture: true });
document.addEventListener("change", ({ target }) => target.id === "more-page" && fetchMoreRows());
document.addEventListener("changed", fetchMoreRows);
