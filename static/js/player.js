// The phone's number pad, its title, and its note of what the player has already seen.

const YEAR_SECONDS = 365 * 24 * 3600;
const MOST_NEWS = 6;

document.documentElement.classList.add("ready");

// A first visit is answered at the link itself, whose token shouldn't stay in the address bar.
const address = document.getElementById("screen")?.dataset.address;
if (address && location.pathname !== address) history.replaceState(null, "", address);

function write(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// A tap past the last die corrects that die.
function press(key, pad) {
  const field = pad.elements.dice;
  const faces = field.value.split(/\s+/).filter(Boolean);
  const { face, digit } = key.dataset;
  if (face) write(field, [...faces.slice(0, pad.dataset.count - 1), face].join(" "));
  else if (digit) write(field, field.value + digit);
  else if (pad.elements.typing?.value === "whole") write(field, field.value.slice(0, -1));
  else write(field, faces.slice(0, -1).join(" "));
}

document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-face], [data-digit], [data-erase]");
  if (key) press(key, key.form);
});

document.addEventListener("change", ({ target }) => {
  if (target.name === "typing") write(target.form.elements.dice, "");
  if (target.name !== "natural") return;
  for (const box of target.form.elements.natural) if (box !== target) box.checked = false;
});

let padShown = document.querySelector(".pad")?.id;

function showNewPad() {
  const pad = document.querySelector(".pad");
  if (pad && pad.id !== padShown) {
    // The table waits for this roll, which matters more than a number half typed in a dialog.
    htmx.trigger(document.body, "close-dialog");
    pad.scrollIntoView({ block: "nearest" });
  }
  padShown = pad?.id;
}

function showTitle() {
  const name = (document.getElementById("name") ?? document.querySelector(".campaign-name .truncate"))?.textContent;
  if (name) document.title = `${name} · Leechbook`;
}

const news = () => Array.from(document.querySelectorAll("#news-list > li"));

// A refresh puts newer entries on top of those that the phone has.
function dropOldNews() {
  for (const entry of news().slice(MOST_NEWS)) entry.remove();
}

for (const follow of [showNewPad, showTitle, dropOldNews]) document.addEventListener("htmx:afterSettle", follow);

function noteRead() {
  if (!document.getElementById("news-list")) return;
  const marks = news().map((entry) => entry.dataset.mark);
  document.cookie = `leechbook_read=${marks.join(".")}; path=${location.pathname}; max-age=${YEAR_SECONDS}; samesite=lax`;
  for (const entry of news()) {
    entry.classList.remove("new");
    entry.querySelector(".chip")?.remove();
  }
}

document.addEventListener("visibilitychange", () => document.hidden && noteRead());
