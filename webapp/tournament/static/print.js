// The button on the sheet of QR codes.

document.addEventListener("click", ({ target }) => target.closest("[data-print-tables]") && print());
