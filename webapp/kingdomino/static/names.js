// On the sheet of names, Enter goes on to the next player, and saves after the last.

document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches?.(".naming input")) return;
  const fields = [...event.target.form.querySelectorAll(".naming input:not([type=hidden]):enabled")];
  const next = fields[fields.indexOf(event.target) + 1];
  if (!next) return;
  event.preventDefault();
  next.focus();
});
