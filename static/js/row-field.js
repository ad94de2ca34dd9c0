// Under the row field that has the focus, a line says what Enter will do, teaches what it takes, and completes names.
// The server reads the text, so there is one grammar. The field for reinforcements works the same way.

const FIELDS = ".adjust [name=change], #joiner, #reinforcements, [data-foretold]";
const PAUSE_MS = 80;
const GAP = 4;

const element = (tag, properties, ...children) => {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
};

// It lives outside the board, which every command replaces.
const line = element("div", { id: "row-field-line", hidden: true });
line.setAttribute("role", "status");
document.body.append(line);

let timer;
let asking = new AbortController();
let answer = null; // what the server last said, with the text that it was about
let entered = null; // the text on which Enter was last pressed
let refusal = null; // why that Enter did nothing, until the text or the table changes
let chosen = 0; // which completion Tab takes

const focusedField = () => (document.activeElement?.matches(FIELDS) ? document.activeElement : null);
const ticked = () => Array.from(document.querySelectorAll(".pick:checked"));
const answerFor = (field) => (answer?.typed === field.value && !line.hidden ? answer : null);

function place() {
  const field = focusedField();
  if (!field) return hide();
  // Whatever is outside an open dialog lies under it, so there the line stands beside its form.
  if (field.dataset.foretold) return field.parentElement.append(line);
  if (field.closest("dialog")) return field.form.after(line);
  if (line.parentElement !== document.body) document.body.append(line);
  line.style.left = "0";
  const box = field.getBoundingClientRect();
  const room = document.documentElement.clientWidth - line.offsetWidth - 2 * GAP;
  line.style.left = `${scrollX + Math.max(2 * GAP, Math.min(box.left, room))}px`;
  const fits = box.bottom + GAP + line.offsetHeight <= innerHeight;
  line.style.top = `${scrollY + (fits ? box.bottom + GAP : box.top - GAP - line.offsetHeight)}px`;
}

function hide() {
  clearTimeout(timer);
  asking.abort();
  line.hidden = true;
  if (line.parentElement !== document.body) document.body.append(line);
}

// A refused dialog comes back with the reason in it.
function isSaidInTheForm(text) {
  const errors = focusedField()?.form.querySelectorAll(".error") ?? [];
  return Array.from(errors).some((error) => error.textContent.includes(text));
}

function draw() {
  const { text, tone, examples = [], completions = [] } = { ...answer, ...refusal };
  const parts = text && !isSaidInTheForm(text) ? [element("p", {}, text)] : [];
  if (examples.length) {
    const rows = examples.flatMap(([typed, does]) => [element("dt", {}, typed), element("dd", {}, does)]);
    parts.push(element("dl", {}, ...rows));
  }
  if (completions.length) {
    const names = completions.map(({ name }, at) =>
      element("span", { className: at === chosen ? "chosen" : "" }, name),
    );
    parts.push(
      element("p", { className: "completions" }, element("kbd", { className: "keyboard-only" }, "Tab"), ...names),
    );
  }
  line.replaceChildren(...parts);
  Object.assign(line, { className: `row-field-line ${tone}`, hidden: !parts.length });
  place();
}

// A field that is one of several names its own address, and is read with the rest of its form.
function question(field) {
  if (field.dataset.foretold) return `${field.dataset.foretold}?${new URLSearchParams(new FormData(field.form))}`;
  const rows = field.form.matches("[hx-include]") ? ticked() : [];
  const query = new URLSearchParams([[field.name, field.value], ...rows.map((box) => [box.name, box.value])]);
  return `${field.form.getAttribute("hx-post")}?${query}`;
}

async function ask(field) {
  const typed = field.value;
  asking = new AbortController();
  const { signal } = asking;
  try {
    const response = await fetch(question(field), { signal });
    answer = { ...(await response.json()), typed };
  } catch {
    if (!signal.aborted) hide();
    return;
  }
  chosen = 0;
  // Enter may have come before the answer did.
  if (answer.suggestion && entered === typed) return takeSuggestion(field);
  draw();
}

function update() {
  const field = focusedField();
  clearTimeout(timer);
  asking.abort();
  line.classList.add("outdated");
  if (field) timer = setTimeout(ask, PAUSE_MS, field);
  else hide();
}

function write(field, text) {
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function takeSuggestion(field) {
  const { line: text, selected } = answer.suggestion;
  const start = selected ? text.indexOf(selected, text.startsWith(field.value) ? field.value.length : 0) : -1;
  write(field, text);
  if (start >= 0) field.setSelectionRange(start, start + selected.length);
}

document.addEventListener(
  "keydown",
  (event) => {
    const field = focusedField();
    if (!field || event.isComposing) return;
    const { suggestion, completions = [] } = answerFor(field) ?? {};
    if (event.key === "Enter") {
      entered = field.value;
      if (!suggestion) return;
      takeSuggestion(field);
    } else if (event.key === "Tab" && !event.shiftKey && completions.length) {
      write(field, completions[chosen].line);
    } else if (["ArrowDown", "ArrowUp"].includes(event.key) && completions.length > 1) {
      chosen = (chosen + (event.key === "ArrowDown" ? 1 : completions.length - 1)) % completions.length;
      draw();
    } else {
      return;
    }
    event.preventDefault();
    event.stopImmediatePropagation();
  },
  true,
);

// A long line wraps, but Enter still sends it. Shift Enter starts a new line.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !event.target.matches(".long-line")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

// On the press, so that the field keeps the focus.
line.addEventListener("mousedown", (event) => {
  const field = focusedField();
  const at = Array.from(line.querySelectorAll(".completions span")).indexOf(event.target);
  event.preventDefault();
  if (field && at >= 0) write(field, answer.completions[at].line);
});

document.addEventListener("focusin", update);
document.addEventListener("input", () => {
  entered = null;
  refusal = null;
  update();
});
document.addEventListener("focusout", () => {
  refusal = null;
  hide();
});
addEventListener("resize", place);

// A command changes what the same text would do. Once the field's own text is taken, the result should be in sight.
document.addEventListener("htmx:afterSettle", () => {
  refusal = null;
  if (focusedField()?.value) update();
  else hide();
});

// While the refused text is still in its field, the line gives the reason, in place of a toast.
document.addEventListener("refused", (event) => {
  const { text, submitted } = event.detail;
  const field = focusedField();
  if (!submitted.some(([sent, value]) => sent === field && value === field.value)) return;
  event.preventDefault();
  refusal = { text, tone: "not-done" };
  if (answer?.typed !== field.value) answer = { typed: field.value };
  draw();
});

// The ticks have had their use, and must not spread the next blow too.
document.addEventListener("accepted", ({ detail: { source } }) => {
  const own = source.matches(".adjust") && document.getElementById(source.id.replace("adjust", "pick"));
  if (own?.checked) for (const box of ticked()) box.click();
});
