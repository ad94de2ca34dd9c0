// While a request is with a worker process, shows how far it has got, and a button that stops it.

const ASK_MS = 1000;
const card = document.getElementById("slow");
const bar = card.querySelector("progress");
let shown = null;

const about = (path) => `${card.dataset.url}?${new URLSearchParams({ path })}`;
const pause = () => new Promise((resolve) => setTimeout(resolve, ASK_MS));

function hide(path) {
  if (shown === path) card.hidden = true;
}

// `isOver` is told whether the server has the job, if it has just been asked.
async function watch(address, isOver) {
  const path = new URL(address, location).pathname;
  for (;;) {
    await pause();
    if (isOver()) break;
    const job = await fetch(about(path))
      .then((answer) => answer.json())
      .catch(() => ({}));
    if (isOver(job.running ?? false)) break;
    // A long advance has a bar of its own, for all its parts.
    if (!job.running || document.querySelector("#go-on:not([hidden])")) continue;
    shown = path;
    card.hidden = false;
    if (job.done === null) bar.removeAttribute("value");
    else bar.value = job.done;
  }
  hide(path);
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, pathInfo } }) => {
  const path = new URL(pathInfo.finalRequestPath, location).pathname;
  xhr.addEventListener("loadend", () => hide(path));
  const sent = performance.now();
  watch(path, (isRunning) => {
    // The page gives up only on silence, and never while the server says that the job goes on.
    if (isRunning) xhr.timeout = Math.round(performance.now() - sent) + htmx.config.timeout;
    return xhr.readyState === XMLHttpRequest.DONE || xhr.readyState === XMLHttpRequest.UNSENT;
  });
});

window.addEventListener("submit", (event) => {
  if (!event.defaultPrevented && "slow" in event.target.dataset) watch(event.target.action, () => false);
});

document.addEventListener("click", ({ target }) => {
  const link = target.closest("a[download]");
  if (link) watch(link.href, (isRunning) => isRunning === false);
});

card.querySelector("button").addEventListener("click", () => {
  const headers = { "X-CSRFToken": document.querySelector("meta[name=csrf-token]").content };
  fetch(about(shown), { method: "POST", headers });
});
