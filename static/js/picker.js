// A long shelf of the library is searched on the server. Typing refills the list under the box, and chooses the best match.

const PAUSE_MS = 120;

let timer;
let asking = new AbortController();

async function search(box) {
  const list = box.parentElement.querySelector("select");
  asking.abort();
  asking = new AbortController();
  let found;
  try {
    const address = `${box.dataset.searches}&${new URLSearchParams({ q: box.value })}`;
    ({ found } = await (await fetch(address, { signal: asking.signal })).json());
  } catch {
    return; // a later search has taken over, or the list stays as it was
  }
  const blank = list.options[0];
  blank.dataset.label ??= blank.text.replace(/ \(.*/, "");
  blank.text = found.length ? blank.dataset.label : "Nothing is found";
  list.replaceChildren(blank, ...found.map(([name, label]) => new Option(label, name)));
  list.selectedIndex = box.value.trim() && found.length ? 1 : 0;
  for (const type of ["input", "change"]) list.dispatchEvent(new Event(type, { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  if (!target.dataset.searches) return;
  clearTimeout(timer);
  timer = setTimeout(search, PAUSE_MS, target);
});

// Enter takes the match, and must not send the form before the list has caught up.
document.addEventListener("keydown", async (event) => {
  const box = event.target;
  if (!box.dataset.searches || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  clearTimeout(timer);
  await search(box);
  box.parentElement.querySelector("select").focus();
});
