// Follows the stream named by data-stream, fires "changed" on the body for each message, and sees that no refresh is lost.

const FIRST_WAIT_MS = 500;
const LONGEST_WAIT_MS = 5000;
const ANSWER_MS = 300;
const TICK_MS = 5000;

const url = document.querySelector("[data-stream]")?.dataset.stream;
const badge = document.getElementById("offline");

let answered = Promise.resolve();
let source = null;
let retry = null;
let wait = FIRST_WAIT_MS;

function showOffline(isOffline) {
  if (badge.hidden !== isOffline) return;
  badge.hidden = !isOffline;
  htmx.trigger(document.body, "announce", { value: isOffline ? "Offline. Reconnecting." : "Back online." });
}

function close() {
  clearTimeout(retry);
  source?.close();
  source = null;
}

// A dashboard's own command brings the new board as its answer, which comes just after the stream's message.
async function boardHas(revision) {
  const shown = () => Number(document.querySelector("#rewind [name=revision]")?.value);
  if (shown() < revision) await Promise.race([answered, new Promise((resolve) => setTimeout(resolve, ANSWER_MS))]);
  return shown() >= revision;
}

document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  if (requestConfig.verb === "post") answered = new Promise((resolve) => xhr.addEventListener("loadend", resolve));
});

// A player's page is sent what has changed on it (patients/player/following.py), and says what it has by its marks.
const follower = document.getElementById("follower");
const marks = () => Array.from(document.querySelectorAll("#marks input"), (field) => [field.name, field.value]);
const showsMarks = (wanted) => marks().every(([, value], place) => value === wanted[place]);

function showScreen({ revision, had, has, html }) {
  // The answer to a request that is on its way may be older or newer than this.
  const isAsking = follower.classList.contains(htmx.config.requestClass);
  if (!isAsking && html && showsMarks(had)) htmx.swap(follower, html, { swapStyle: "none" });
  const upToDate = !isAsking && showsMarks(has) ? follower.id : null;
  htmx.trigger(document.body, "changed", { revision, upToDate });
}

// A stream's first message comes at once, so connecting is also catching up.
function connect() {
  close();
  // Browsers allow six connections a host, and hidden tabs would use them up.
  if (document.hidden) return;
  source = new EventSource(follower ? `${url}?${new URLSearchParams(marks())}` : url);
  let last = null;
  source.addEventListener("message", async ({ data }) => {
    wait = FIRST_WAIT_MS;
    showOffline(false);
    // The first message catches up, and a repeated revision is other news, such as a player's request.
    const isACommand = last !== null && last !== data;
    last = data;
    const isOnBoard = isACommand && (await boardHas(Number(data)));
    htmx.trigger(document.body, "changed", { revision: Number(data), upToDate: isOnBoard ? "board" : null });
  });
  source.addEventListener("screen", ({ data }) => showScreen(JSON.parse(data)));
  // It goes to all of a user's devices, and those that are still signed in keep what is typed.
  source.addEventListener("revoked", async () => {
    close();
    if (await hasLostAccess()) leave();
    else connect();
  });
  source.addEventListener("error", recover);
}

async function recover() {
  const wasRefused = source.readyState === EventSource.CLOSED;
  close();
  showOffline(true);
  retry = setTimeout(connect, wait * (1 + Math.random() / 2));
  wait = Math.min(2 * wait, LONGEST_WAIT_MS);
  if (wasRefused && (await hasLostAccess())) leave();
}

// Emptied first, so that nothing stays in view if the reload is slow, fails or is declined.
function leave() {
  document.body.replaceChildren();
  location.reload();
}

// EventSource hides the status, and a proxy's 502 must not be taken for a closed door.
async function hasLostAccess() {
  const response = await fetch(url, { redirect: "manual" }).catch(() => null);
  response?.body?.cancel();
  return response?.type === "opaqueredirect" || [401, 403, 404, 410].includes(response?.status);
}

// A connection can die silently while the machine sleeps; a late tick gives the sleep away.
function watchForSleep() {
  let last = Date.now();
  setInterval(() => {
    if (Date.now() - last > 3 * TICK_MS) connect();
    last = Date.now();
  }, TICK_MS);
}

function start() {
  document.addEventListener("visibilitychange", connect);
  addEventListener("online", connect);
  addEventListener("offline", () => showOffline(true));
  addEventListener("pagehide", close);
  addEventListener("pageshow", ({ persisted }) => persisted && connect());
  watchForSleep();
  connect();
}

// By then htmx is listening for the first message.
if (url) document.addEventListener("DOMContentLoaded", start);

// A page with no stream, or a hidden one, hears of a sign-out from the tab in which it happened.
const signOut = document.getElementById("sign-out");

if (signOut) {
  const tabs = new BroadcastChannel("signed-out");
  tabs.addEventListener("message", leave);
  signOut.addEventListener("submit", () => addEventListener("pagehide", () => tabs.postMessage(""), { once: true }));
  // Back must not bring the page out of the browser's memory either.
  signOut.addEventListener("submit", () => addEventListener("pageshow", leave, { once: true }));
}

// When a swap alters an element's attributes, htmx sets it up anew and forgets the refresh that it had queued.
const owed = new WeakMap();

document.addEventListener("htmx:confirm", (event) => {
  const { elt, triggeringEvent } = event.detail;
  if (triggeringEvent?.type !== "changed") return;
  if (elt.id === triggeringEvent.detail?.upToDate) event.preventDefault();
  else owed.set(elt, triggeringEvent);
});
document.addEventListener("htmx:beforeSend", ({ detail }) => owed.delete(detail.requestConfig.elt));
document.addEventListener("htmx:afterProcessNode", ({ target }) => {
  const refresh = () => htmx.ajax("GET", target.getAttribute("hx-get"), { source: target, event: owed.get(target) });
  // The request that brought the swap must end first, or the two would be taken for one.
  if (owed.has(target)) queueMicrotask(() => owed.has(target) && refresh().catch(() => {}));
});
