// The dialog that shows a photo on its way.

const dialog = document.getElementById("progress");
const [text, bar, again] = ["p", "progress", "[data-send-again]"].map((part) => dialog.querySelector(part));

export function openProgress() {
  again.disabled = true;
  show("preparing");
  if (!dialog.open) dialog.showModal();
  dialog.focus();
}

export const showSent = (share) => (share < 1 ? show("sending", share) : show("reading"));

/** `delay` is "slow", "busy" or "unanswered". */
export function showDelay(delay) {
  again.disabled = false;
  if (delay !== "slow") show(delay);
}

export const closeProgress = () => dialog.close();

function show(stage, share) {
  if (text.textContent !== dialog.dataset[stage]) text.textContent = dialog.dataset[stage];
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}
