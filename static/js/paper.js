// The Print button above a sheet.

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-print]")) window.print();
});
