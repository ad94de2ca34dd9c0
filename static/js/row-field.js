// Under the row field that has the focus, a line says what Enter will do. The server reads the text, so there is one grammar.

const PAUSE_MS = 80;
const GAP = 4;

// It lives outside the board, which every command replaces.
const line = Object.assign(document.createElement("p"), { id: "row-field-line", hidden: true });
line.setAttribute("role", "status");
document.body.append(line);

let timer;
let asking = new AbortController();

const focusedField = () => (document.activeElement?.matches(".adjust [name=change]") ? document.activeElement : null);

const ticked = () => Array.from(document.querySelectorAll(".pick:checked"));

function place() {
  const box = focusedField()?.getBoundingClientRect();
  if (!box) return hide();
  const room = document.documentElement.clientWidth - line.offsetWidth - 2 * GAP;
  line.style.left = `${scrollX + Math.max(2 * GAP, Math.min(box.left, room))}px`;
  const fits = box.bottom + GAP + line.offsetHeight <= innerHeight;
  line.style.top = `${scrollY + (fits ? box.bottom + GAP : box.top - GAP - line.offsetHeight)}px`;
}

function hide() {
  clearTimeout(timer);
  asking.abort();
  line.hidden = true;
}

async function ask(field) {
  const query = new URLSearchParams([["change", field.value], ...ticked().map((box) => [box.name, box.value])]);
  const url = `${field.form.getAttribute("hx-post")}?${query}`;
  const { signal } = (asking = new AbortController());
  try {
    const { text, tone } = await (await fetch(url, { signal })).json();
    Object.assign(line, { textContent: text, className: `row-field-line ${tone}`, hidden: false });
    line.style.left = "0";
    place();
  } catch {
    if (!signal.aborted) hide();
  }
}

function update() {
  const field = focusedField();
  clearTimeout(timer);
  asking.abort();
  line.classList.add("outdated");
  if (field) timer = setTimeout(ask, PAUSE_MS, field);
  else hide();
}

document.addEventListener("focusin", update);
document.addEventListener("input", update);
document.addEventListener("focusout", hide);
addEventListener("resize", place);

// A command changes what the same text would do. Once the field's own text is taken, the result should be in sight.
document.addEventListener("htmx:afterSettle", () => (focusedField()?.value ? update() : hide()));

// The ticks have had their use, and must not spread the next blow too.
document.addEventListener("accepted", ({ detail: { source } }) => {
  const own = source.matches(".adjust") && document.getElementById(source.id.replace("adjust", "pick"));
  if (own?.checked) for (const box of ticked()) box.click();
});
