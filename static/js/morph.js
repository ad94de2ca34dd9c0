// hx-swap="morph" and "morph:innerHTML": update a page in place, keeping what the user is in the middle of.

const STYLES = { morph: "outerHTML", "morph:outerHTML": "outerHTML", "morph:innerHTML": "innerHTML" };
const TEXT_FIELD = "textarea, input:not([type=checkbox], [type=radio], [type=file])";

// Chromium's tab dies some time after moveBefore has moved a <datalist> that a field names.
// Without the method, idiomorph and htmx take an element out and put it back, as in any browser that lacks it.
delete Element.prototype.moveBefore;

const typedIn = new WeakSet();
const toggled = new WeakSet();

document.addEventListener("input", ({ target }) => target.matches(TEXT_FIELD) && typedIn.add(target));

document.addEventListener("click", ({ target }) => {
  const summary = target.closest("summary");
  if (summary) toggled.add(summary.parentElement);
});

// Once the server has taken a field's text, the server says what the field holds.
document.addEventListener("accepted", ({ detail }) => {
  for (const [field, value] of detail.submitted) if (field.value === value) typedIn.delete(field);
});

function keepText(shown, fresh) {
  if (shown.name !== fresh.name) return typedIn.delete(shown);
  if (fresh.matches("input")) fresh.setAttribute("value", shown.value);
  else fresh.value = shown.value;
}

function keepChoice(shown, fresh) {
  if (shown.name !== fresh.name) return;
  if (fresh.matches("select")) {
    const chosen = Array.from(fresh.options).find((option) => option.value === shown.value);
    if (chosen) for (const option of fresh.options) option.defaultSelected = option === chosen;
  } else if (shown.value === fresh.value) {
    fresh.defaultChecked = fresh.checked = shown.checked;
  }
}

// A page in pieces (patients/page_parts/pieces.py) tells the server which it shows, and gets stand-ins for those.

const MOST_VERSIONS = 300; // proxies refuse long headers
let hasMissedAPiece = false;

// The piece that a command came from is always wanted, since only the server can empty its field.
let sender = null;
document.addEventListener("sending", ({ detail }) => (sender = detail.source.closest("[data-version]")?.id));

document.addEventListener("htmx:configRequest", ({ detail, defaultPrevented }) => {
  const page = document.querySelector("[data-in-pieces]");
  if (!page || defaultPrevented || (detail.verb !== "post" && detail.elt !== page)) return;
  const pieces = Array.from(page.querySelectorAll("[data-version]")).filter((piece) => piece.id !== sender);
  const versions = pieces.slice(0, MOST_VERSIONS).map((piece) => piece.dataset.version);
  detail.headers["X-Shown"] = versions.join(" ");
});

// Copying the user's state into the fresh markup leaves the morph nothing to undo.
function beforeNodeMorphed(shown, fresh) {
  if (!(shown instanceof HTMLElement)) return;
  if (fresh.hasAttribute("data-same")) {
    // Another answer may have changed or removed the piece while this one was on its way.
    hasMissedAPiece ||= shown.dataset.version !== fresh.dataset.same;
    return false;
  }
  if (shown.hasAttribute("data-own-content")) return false;
  if (typedIn.has(shown)) keepText(shown, fresh);
  else if (shown.matches("input[data-keep], select[data-keep]")) keepChoice(shown, fresh);
  else if (toggled.has(shown) && !fresh.querySelector("[aria-invalid=true]")) fresh.open = shown.open;
}

// Gives the elements that htmx must look at afresh.
function morph(style, target, fragment) {
  const focused = document.activeElement;
  const content = Array.from(style === "outerHTML" ? fragment.children : fragment.childNodes);
  const changed = new Set();
  // Two answers may pass each other on the way, and nothing more would come to put the older one right.
  let isOutOfDate = Number(content[0]?.dataset?.revision) < Number(target.dataset.revision);
  hasMissedAPiece = false;
  const morphed = Idiomorph.morph(target, content, {
    morphStyle: style,
    // Always on, this would also freeze the label of a focused button, and text that was just submitted.
    ignoreActiveValue: typedIn.has(focused),
    callbacks: {
      beforeNodeMorphed,
      afterNodeAdded: (node) => changed.add(node),
      beforeAttributeUpdated(name, element) {
        if (name.startsWith("hx-")) changed.add(element);
      },
    },
  });
  // An element that has changed places has lost the focus.
  if (focused.isConnected && document.activeElement === document.body) focused.focus({ preventScroll: true });
  if (!target.hasAttribute("data-in-pieces")) return morphed;

  isOutOfDate ||= hasMissedAPiece || target.querySelector("[data-same]");
  if (isOutOfDate) setTimeout(() => htmx.trigger(document.body, "changed"));
  return Array.from(changed);
}

htmx.defineExtension("morph", {
  isInlineSwap: (style) => STYLES[style] === "outerHTML",
  handleSwap: (style, target, fragment) => (STYLES[style] ? morph(STYLES[style], target, fragment) : false),
});
