// The line that tells of the download, of working offline, and of the host's own faults.

const line = document.getElementById("phone-status");
const [text, bar] = ["p", "progress"].map((part) => line.querySelector(part));

export const statusText = (state) => line.dataset[state];

/** What a photo is told while it waits for the download. */
export const waitingText = () => statusText(line.dataset.state === "interrupted" ? "stopped" : "waiting");

// `share` is how much has been downloaded.
export function showStatus(state, share) {
  if (globalThis.UNFIT) return; // first.js has said why.
  if (line.dataset.state !== state) text.textContent = statusText(state);
  line.dataset.state = state;
  bar.hidden = state !== "downloading" && state !== "interrupted";
  if (share !== undefined) bar.value = share;
  line.dispatchEvent(new Event("status", { bubbles: true }));
}
