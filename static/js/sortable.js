// A [data-sortable] list of [data-place] items, each with a .grip. It fires "moved" and leaves the moving to the page.

let held = null;

const gripOf = (event) => event.target.closest("[data-sortable] .grip");

function itemAt(y) {
  const items = held.list.children;
  return Array.from(items).find((item) => y < item.getBoundingClientRect().bottom) ?? items[items.length - 1];
}

function mark(over) {
  const items = Array.from(held.list.children);
  const side = items.indexOf(over) < items.indexOf(held.item) ? "above" : "below";
  for (const item of items) {
    item.toggleAttribute("data-held", Boolean(over) && item === held.item);
    if (item === over && item !== held.item) item.dataset.drop = side;
    else delete item.dataset.drop;
  }
}

function letGo() {
  if (held) mark(null);
  held = null;
}

// Pointer events, since a touch screen has no drag and drop.
document.addEventListener("pointerdown", (event) => {
  const grip = gripOf(event);
  if (!grip || event.button) return;
  held = { item: grip.closest("[data-place]"), list: grip.closest("[data-sortable]") };
  grip.setPointerCapture(event.pointerId);
});

document.addEventListener("pointermove", ({ y }) => {
  if (!held) return;
  const over = itemAt(y);
  mark(over);
  over.scrollIntoView({ block: "nearest" });
});

document.addEventListener("pointerup", ({ y }) => {
  if (!held) return;
  const [item, to] = [held.item, itemAt(y)];
  letGo();
  if (to !== item) htmx.trigger(item, "moved", { to });
});

document.addEventListener("pointercancel", letGo);

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape") return letGo();
  const item = gripOf(event)?.closest("[data-place]");
  if (!item || event.altKey || event.ctrlKey || event.metaKey) return;
  const [before, after] = [item.previousElementSibling, item.nextElementSibling];
  const action = {
    ArrowUp: () => htmx.trigger(item, "moved", { to: before, step: "up" }),
    ArrowDown: () => htmx.trigger(item, "moved", { to: after, step: "down" }),
    ArrowLeft: () => before?.querySelector(".grip").focus(),
    ArrowRight: () => after?.querySelector(".grip").focus(),
    Delete: () => item.querySelector(".leave").click(),
    Backspace: () => item.querySelector(".leave").click(),
  }[event.key];
  if (!action) return;
  event.preventDefault();
  action();
});
