// A fight: arranging it in the dialog, moving rows on the board, and keeping the turn in sight.

const byId = (id) => document.getElementById(id);
const entrants = () => Array.from(byId("entrants").children);

// The line is the order, so whatever is done to the list is written back to it.
function rewrite(typed) {
  byId("fight-order").value = typed.join(", ");
  htmx.trigger(byId("lineup"), "rewritten");
}

const asTyped = (items) => items.map((item) => item.dataset.typed);

function arrange(item, to) {
  if (!to) return;
  const items = entrants();
  if (items.indexOf(to) < items.indexOf(item)) to.before(item);
  else to.after(item);
  item.querySelector(".grip").focus();
  byId("start-fight").elements.by_number.checked = false;
  rewrite(asTyped(entrants()));
  htmx.trigger(document.body, "announce", {
    value: `${item.dataset.place} is number ${entrants().indexOf(item) + 1}.`,
  });
}

function leaveOut(item) {
  byId("left-out").append(
    Object.assign(document.createElement("input"), { type: "hidden", name: "without", value: item.dataset.place }),
  );
  ((item.nextElementSibling ?? item.previousElementSibling)?.querySelector(".grip") ?? byId("fight-order")).focus();
  item.remove();
  rewrite(asTyped(entrants()));
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("#lineup button");
  if (!button) return;
  const item = button.closest(".seat");
  if (button.matches(".leave")) return leaveOut(item);
  if (button.dataset.meant) item.dataset.typed = button.dataset.meant;
  else if (!button.dataset.add) return;
  rewrite([...asTyped(entrants()), button.dataset.add].filter(Boolean));
  byId("fight-order").focus();
});

document.addEventListener("moved", ({ target: item, detail: { to, step } }) => {
  if (item.closest("#entrants")) return arrange(item, to);
  const values = { name: item.dataset.place, ...(step ? { step } : { to: to.dataset.place }) };
  htmx.ajax("POST", byId("mover").dataset.url, { source: byId("mover"), values });
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Enter" && target.matches("#entrants .grip")) return byId("start-fight").requestSubmit();
  const isBusy =
    target.matches("textarea, select, input:not([type=checkbox], [type=radio])") ||
    document.querySelector("dialog[open]");
  if (key === "m" && !(isBusy || event.ctrlKey || event.metaKey || event.altKey))
    document.querySelector("#order [aria-current] .grip")?.focus();
});

// The next key is Next, not more of a name.
document.addEventListener("accepted", ({ detail: { source } }) => source.id === "joining" && byId("joiner")?.blur());

let turn = byId("turn")?.dataset.turn;

document.addEventListener("htmx:afterSettle", () => {
  const before = turn;
  turn = byId("turn")?.dataset.turn;
  if (turn === before) return;
  document.querySelector("#order [aria-current]")?.scrollIntoView({ block: "nearest" });
});
