// The Import page. Whatever is dropped, chosen or pasted is read at once, without a click on Read.

function read() {
  document.getElementById("import-box").requestSubmit();
}

function holdsFiles(event) {
  return event.dataTransfer.types.includes("Files");
}

document.addEventListener("change", (event) => {
  if (event.target.type === "file") read();
});

document.addEventListener("input", (event) => {
  const box = event.target;
  if (box.id !== "import-text") return;
  const wasPasted = ["insertFromPaste", "insertFromDrop"].includes(event.inputType);
  // A paste into the middle of the text is an edit, which may not be finished.
  if (wasPasted && box.selectionEnd === box.value.length) read();
});

document.addEventListener("keydown", (event) => {
  const isControlEnter = event.key === "Enter" && (event.ctrlKey || event.metaKey);
  if (isControlEnter && event.target.id === "import-text") read();
});

// Tick all, and Tick none.
document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-tick]");
  if (!button) return;
  for (const box of button.form.querySelectorAll("[name=chosen]")) {
    box.checked = button.dataset.tick === "all";
  }
  button.form.dispatchEvent(new Event("change", { bubbles: true }));
});

// The whole page takes a drop: a near miss would otherwise open the file in this tab.
document.addEventListener("dragover", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});

document.addEventListener("dragleave", (event) => {
  const leftTheWindow = !event.relatedTarget;
  if (leftTheWindow) document.body.classList.remove("dropping");
});

document.addEventListener("drop", (event) => {
  if (!holdsFiles(event)) return;
  event.preventDefault();
  document.body.classList.remove("dropping");
  document.getElementById("import-box").elements.files.files = event.dataTransfer.files;
  read();
});
