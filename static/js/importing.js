// Reads whatever is dropped, chosen or pasted at once, without a click on Read.

const box = () => document.getElementById("import-box");
const holdsFiles = (event) => event.dataTransfer.types.includes("Files");

function readFiles(files) {
  box().elements.files.files = files;
  box().requestSubmit();
}

document.addEventListener("change", ({ target }) => target.type === "file" && box().requestSubmit());

document.addEventListener("input", ({ target, inputType }) => {
  const isWhole = target.id === "import-text" && target.selectionEnd === target.value.length;
  if (isWhole && ["insertFromPaste", "insertFromDrop"].includes(inputType)) box().requestSubmit();
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey) && event.target.id === "import-text")
    box().requestSubmit();
});

// The whole page takes a drop: a near miss would otherwise open the file in this tab.
document.addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});

document.addEventListener(
  "dragleave",
  ({ relatedTarget }) => relatedTarget || document.body.classList.remove("dropping"),
);

document.addEventListener("drop", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  readFiles(event.dataTransfer.files);
});
