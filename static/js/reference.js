// Narrows the rules to those that hold every word typed.

const field = document.getElementById("find-rule");
const count = document.getElementById("rules-found");

// Each heading with what follows it.
const passages = [];
for (const element of document.getElementById("reference").children) {
  if (element.matches("h1, h2, h3")) passages.push([]);
  passages.at(-1).push(element);
}

function narrow() {
  const words = field.value.toLowerCase().replaceAll("’", "'").split(/\s+/).filter(Boolean);
  let found = 0;
  for (const passage of passages) {
    const text = passage
      .map((element) => element.textContent)
      .join(" ")
      .toLowerCase();
    const matches = words.every((word) => text.includes(word));
    for (const element of passage) element.hidden = !matches;
    found += matches;
  }
  count.textContent = words.length ? `${found || "Nothing"} found` : "";
}

field.addEventListener("input", narrow);

// A link may lead to a rule that the search has hidden.
document.addEventListener("click", ({ target }) => {
  if (!target.closest("a[href^='#']")) return;
  field.value = "";
  narrow();
});
