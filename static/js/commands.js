// Sends every htmx POST in the order it was made, each with an id, and reports requests that fail.

const TIMEOUT_MS = 60_000;
const INHERITED = ["hx-swap", "hx-select", "hx-select-oob", "hx-push-url", "hx-replace-url", "hx-indicator"];

const queue = [];
let lost = []; // commands that got no answer, so that nobody knows whether they ran
const couriers = new WeakSet();
const ownRevisions = new Map(); // those that this page's own commands made, with each command's place
let commandsMade = 0;
let liveRevision = null; // the latest that the live stream has told of
let questioned = null; // the command that the server last answered with a question

// Inside a hidden box, to add a courier costs no work on the page's styles.
const courierBox = Object.assign(document.createElement("div"), { hidden: true });
document.body.append(courierBox);

const toast = (detail) => htmx.trigger(document.body, "toast", detail);
const stillShown = (element) => (element.isConnected ? element : document.getElementById(element.id));

// crypto.randomUUID needs HTTPS, which a table's own network lacks.
const newId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");

// A hidden element sends in the source's place, because an earlier answer may swap the source away.
function courierFor(source, headers) {
  const courier = document.createElement("div");
  courier.hidden = true;
  for (const name of INHERITED) {
    const value = source.closest(`[${name}]`)?.getAttribute(name);
    if (value) courier.setAttribute(name, value);
  }
  if (!headers["Content-Type"]) courier.setAttribute("hx-encoding", "multipart/form-data");
  couriers.add(courier);
  return courier;
}

function commandFrom({ elt, path, formData, headers, target, triggeringEvent }) {
  const token = document.querySelector("meta[name=csrf-token]").content;
  const fields = Array.from(elt.closest("form")?.elements ?? [elt]);
  return {
    place: commandsMade++,
    source: elt,
    courier: courierFor(elt, headers),
    path,
    target,
    values: formData,
    headers: { ...headers, "X-CSRFToken": token, "X-Command-Id": newId() },
    body: String(new URLSearchParams(formData)),
    // A preview that is posted as someone types submits nothing.
    submitted: triggeringEvent?.type === "input" ? [] : fields.map((field) => [field, field.value]),
  };
}

function hasTypedText({ submitted }) {
  return submitted.some(([field]) => field.matches("input, textarea") && field.value !== field.defaultValue);
}

const isTheSame = (command, other) => command.path === other.path && command.body === other.body;

// Enter pressed twice on the same typed text means it once.
function isResubmitted(command) {
  return command.isTyped && queue.some((other) => other.source === command.source && isTheSame(command, other));
}

// To send a lost command again by hand is to retry it: it keeps its id, and Retry no longer holds it.
function takeOverFromLost(command) {
  const earlier = lost.find((other) => isTheSame(command, other));
  if (!earlier) return;
  forgetLost((other) => other === earlier);
  // Once the page has shown what a button did, to press it again is to want it twice. Text stays in its field unasked.
  if (!command.isTyped && earlier.sentAt !== liveRevision) return;
  command.headers["X-Command-Id"] = earlier.headers["X-Command-Id"];
  toast({ text: "Sent again. It counts once, even if the first had been saved." });
}

function forgetLost(isToGo) {
  lost = lost.filter((command) => !isToGo(command));
  if (lost.every((command) => command.isDismissed)) document.querySelector("[data-id=lost-commands]")?.remove();
}

function enqueue(command) {
  command.source.setAttribute("aria-busy", "true");
  htmx.trigger(document.body, "queued", { source: command.source });
  if (queue.push(command) === 1) drain();
}

async function drain() {
  while (queue.length) {
    const xhr = await send(queue[0]);
    const isLost = xhr.status === 0 || xhr.status >= 500;
    // What waits behind a lost command is held with it, so that Retry keeps their order.
    const done = queue.splice(0, isLost ? queue.length : 1);
    for (const command of done) command.source.removeAttribute("aria-busy");
    if (isLost) offerRetry(done, xhr);
  }
}

// A press made before the last one's answer still means "one more". Anyone else's command in between makes it stale.
function catchUp({ source, values, place }) {
  if (!values.get("revision") || source.closest("[data-as-shown]")) return;
  let revision = Number(values.get("revision"));
  // What was pressed after it doesn't count, or a late Retry of Undo would undo that.
  while (ownRevisions.get(revision + 1) < place) revision += 1;
  values.set("revision", revision);
}

function noteAnswer(command, xhr) {
  const { source, submitted } = command;
  const revision = xhr.getResponseHeader("X-Revision");
  if (revision) ownRevisions.set(Number(revision), command.place);
  // A dialog that is about an older table would be refused at every press, so it makes way for the table as it is.
  const isStale = xhr.getResponseHeader("X-Refusal") === "stale";
  if (isStale && source.closest("dialog[open]")) htmx.trigger(document.body, "close-dialog");
  if (xhr.getResponseHeader("X-Question")) questioned = command;
  else if (xhr.status < 300) htmx.trigger(document.body, "accepted", { source, submitted });
}

function send(command) {
  const { source, courier, path, target, values, headers } = command;
  catchUp(command);
  command.sentAt = liveRevision;
  document.dispatchEvent(new CustomEvent("sending", { detail: { source } }));
  courierBox.append(courier);
  return new Promise((resolve) => {
    const listening = new AbortController();
    const on = (name, listener) => courier.addEventListener(name, listener, { signal: listening.signal });
    on("htmx:beforeOnLoad", ({ detail }) => noteAnswer(command, detail.xhr));
    on("htmx:beforeSend", ({ detail: { xhr } }) =>
      xhr.addEventListener("loadend", () => {
        listening.abort();
        courier.remove();
        if (xhr.status === 0 || xhr.status >= 400) htmx.trigger(document.body, "not-accepted", { source });
        resolve(xhr);
      }),
    );
    // With its target gone, the command still runs, and its answer goes nowhere.
    const where = stillShown(target) ? { target: stillShown(target) } : { target: courier, swap: "none" };
    htmx.ajax("POST", path, { source: courier, values, headers, ...where }).catch(() => {});
  });
}

const plainText = (xhr) => (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain") ? xhr.responseText : "");
const whyLost = (xhr) => plainText(xhr) || (xhr.status ? "The server had a problem." : "The server can't be reached.");

function retry() {
  const offered = lost.filter((command) => !command.isDismissed);
  forgetLost((command) => offered.includes(command));
  offered.forEach(enqueue);
}

// Text that was sent is still in its field, so its id is kept for as long as it stays there.
function dismissRetry() {
  forgetLost((command) => !command.isTyped);
  for (const command of lost) command.isDismissed = true;
}

function offerRetry(commands, xhr) {
  lost.push(...commands);
  const count = lost.filter((command) => !command.isDismissed).length;
  const what = count > 1 ? `${count} changes` : "Your change";
  toast({
    id: "lost-commands",
    kind: "error",
    text: `${whyLost(xhr)} ${what} may not have been saved.`,
    action: { label: "Retry", run: retry },
    dismissed: dismissRetry,
  });
}

function offerReload({ elt, path }, xhr) {
  const run = () => (elt.isConnected ? htmx.ajax("GET", path, { source: elt }) : location.reload());
  toast({ id: "lost-page", kind: "error", text: whyLost(xhr), action: { label: "Retry", run } });
}

// A script that shows the reason beside its field cancels the event, and there is then no toast.
function tellReason(text, command) {
  const refused = new CustomEvent("refused", {
    cancelable: true,
    detail: { text, submitted: command?.submitted ?? [] },
  });
  if (document.dispatchEvent(refused)) toast({ id: "refusal", kind: "error", text });
}

function explainRefusal(xhr, sender) {
  if (xhr.getResponseHeader("HX-Trigger")) return;
  if (plainText(xhr))
    return tellReason(
      plainText(xhr),
      queue.find((command) => command.courier === sender),
    );
  const reasons = {
    403: "That isn't allowed, or this page is out of date.",
    404: "That is no longer here.",
    413: "That is too large.",
  };
  const action = { label: "Reload", run: () => location.reload() };
  toast({ id: "refused", kind: "error", text: reasons[xhr.status] ?? "The server refused that.", action });
}

htmx.config.timeout = TIMEOUT_MS;

document.addEventListener("htmx:configRequest", (event) => {
  const request = event.detail;
  if (request.verb.toLowerCase() !== "post" || couriers.has(request.elt) || request.errors.length) return;
  event.preventDefault();
  const command = commandFrom(request);
  command.isTyped = hasTypedText(command);
  if (isResubmitted(command)) return;
  takeOverFromLost(command);
  enqueue(command);
});

document.addEventListener("input", ({ target }) => {
  lost = lost.filter((command) => !(command.isDismissed && command.source.contains(target)));
});

document.addEventListener("changed", ({ detail }) => (liveRevision = detail?.revision ?? liveRevision));

document.addEventListener("click", ({ target }) => {
  if (!questioned || !target.closest("[data-insist]")) return;
  enqueue({ ...questioned, headers: { ...questioned.headers, "X-Insist": "yes" } });
  questioned = null;
});

// A live refresh may replace the target while a request is on its way.
document.addEventListener("htmx:beforeOnLoad", ({ detail }) => {
  const target = stillShown(detail.target);
  if (!target || target === detail.target) return;
  const redirect = (event) => {
    event.detail.target = target;
  };
  detail.target.addEventListener("htmx:beforeSwap", redirect, { once: true });
});

for (const name of ["htmx:sendError", "htmx:timeout", "htmx:responseError"]) {
  document.addEventListener(name, ({ detail: { xhr, requestConfig } }) => {
    const isLiveRefresh = requestConfig.triggeringEvent?.type === "changed";
    if (isLiveRefresh && [401, 403, 404, 410].includes(xhr.status)) return location.reload();
    // While the GM holds updates, what is open stays as it is.
    if (isLiveRefresh && xhr.status === 409) return;
    if (xhr.status >= 400 && xhr.status < 500) return explainRefusal(xhr, requestConfig.elt);
    // The queue offers its own Retry, and an offline stream catches up by itself.
    if (couriers.has(requestConfig.elt) || (isLiveRefresh && !document.getElementById("offline").hidden)) return;
    offerReload(requestConfig, xhr);
  });
}
