// Whatever has data-explain shows that text in a bubble on hover, on focus and on a tap. A tap also shows a chip's title.

const GAP_PX = 6;
const MARGIN_PX = 8;

// A popover is drawn above a modal dialog too.
const bubble = Object.assign(document.createElement("p"), {
  className: "explanation",
  popover: "manual",
  hidden: true,
});
bubble.setAttribute("aria-hidden", "true"); // a screen reader has the same words from the element itself
document.body.append(bubble);

function hide() {
  if (bubble.hidden) return;
  bubble.hidePopover?.();
  bubble.hidden = true;
}

function show(element) {
  hide();
  bubble.textContent = element.dataset.explain ?? element.title;
  bubble.hidden = false;
  bubble.showPopover?.();
  const box = element.getBoundingClientRect();
  const lastLeft = document.documentElement.clientWidth - bubble.offsetWidth - MARGIN_PX;
  const fitsBelow = box.bottom + GAP_PX + bubble.offsetHeight < innerHeight;
  bubble.style.left = `${Math.max(MARGIN_PX, Math.min(box.left, lastLeft))}px`;
  bubble.style.top = `${fitsBelow ? box.bottom + GAP_PX : box.top - GAP_PX - bubble.offsetHeight}px`;
}

function showOrHide(element) {
  if (element?.dataset.explain || element?.title) show(element);
  else hide();
}

document.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "mouse") showOrHide(target.closest("[data-explain]"));
});

document.addEventListener("focusin", ({ target }) => showOrHide(target.closest("[data-explain]")));

document.addEventListener("click", (event) => {
  // Asking what a word means must not tick the box, or open the fold, whose label it is in.
  if (event.target.closest(":is(label, summary) .term")) event.preventDefault();
  const isAButton = event.target.closest("button, a");
  showOrHide(isAButton ? null : event.target.closest("[data-explain], .chip[title]"));
});

document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
document.addEventListener("scroll", hide, { capture: true, passive: true });
