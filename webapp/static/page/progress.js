// The dialog that shows a photo on its way, or other slow work.

const dialog = document.getElementById("progress");
const [text, bar, again] = ["p", "progress", "[data-send-again]"].map((part) => dialog.querySelector(part));

export function openProgress(sentence) {
  again.disabled = true;
  show("preparing", undefined, sentence);
  if (!dialog.open) dialog.showModal();
  dialog.focus();
}

/** A host that is not ready yet gives its own `sentence`, which says what the photo waits for. */
export const showSent = (share, sentence) => (share < 1 ? show("sending", share, sentence) : show("reading"));

/** `delay` is "slow", "busy" or "unanswered". */
export function showDelay(delay) {
  again.disabled = false;
  if (delay !== "slow") show(delay);
}

export const closeProgress = () => dialog.close();

function show(stage, share, sentence = dialog.dataset[stage]) {
  if (text.textContent !== sentence) text.textContent = sentence;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}
