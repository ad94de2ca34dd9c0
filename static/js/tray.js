// Typing ahead in the dice tray: what is typed while one roll is on its way goes to the next roll asked for.

const ahead = Object.assign(document.createElement("textarea"), { className: "visually-hidden", hidden: true });
ahead.setAttribute("aria-label", "The next roll");
Object.assign(ahead.style, { position: "fixed", top: 0 });
document.body.append(ahead);

let sent = []; // the ids of the fields that are on their way

const fields = () => Array.from(document.querySelectorAll("#tray .need > input"));

// Gives the lines typed ahead. The last is the one that Enter has not ended.
function stopHolding() {
  const lines = ahead.value.split("\n");
  sent = [];
  ahead.value = "";
  ahead.hidden = true;
  return [...lines.slice(0, -1).filter((line) => line.trim()), lines.at(-1)];
}

function tellUnused(lines, why) {
  const text = lines.filter((line) => line.trim()).join(", ");
  if (text) htmx.trigger(document.body, "toast", { kind: "warn", text: `“${text}” was not used: ${why}.` });
}

document.addEventListener("queued", ({ detail: { source } }) => {
  if (source.id !== "tray" || !fields().includes(document.activeElement)) return;
  sent = fields().flatMap((field) => (field.value.trim() ? [field.id] : []));
  if (!sent.length) return;
  ahead.hidden = false;
  ahead.focus();
});

document.addEventListener("htmx:afterSettle", () => {
  if (!sent.length || sent.some((id) => document.getElementById(id))) return;
  const hasTheKeys = document.activeElement === ahead;
  const [first, ...rest] = stopHolding();
  const next = fields().find((field) => !field.value);
  if (!next) return tellUnused([first, ...rest], "no more dice were asked for");
  if (hasTheKeys || first) next.focus();
  next.value = first;
  next.dispatchEvent(new Event("input", { bubbles: true }));
  if (!rest.length) return;
  ahead.value = rest.join("\n");
  next.form.requestSubmit();
});

document.addEventListener("not-accepted", ({ detail: { source } }) => {
  if (source.id !== "tray" || !sent.length) return;
  const refused = document.getElementById(sent[0]);
  tellUnused(stopHolding(), "the roll before it was not taken");
  refused?.focus();
  refused?.select();
});

// A live refresh can bring the tray while the dialog that asked for it is still open, and holds the focus.
const visited = new WeakSet();
document.addEventListener("focusin", ({ target }) => visited.add(target));
document.getElementById("dialog").addEventListener("close", () => {
  if (!fields().some((field) => visited.has(field))) fields()[0]?.focus();
});
