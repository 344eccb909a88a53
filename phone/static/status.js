// The line that tells of the download, of working offline, and of the host's own faults.

const line = document.getElementById("phone-status");

export const statusText = (state) => line.dataset[state];

// `share` is how much has been downloaded.
export function showStatus(state, share) {
  const text = line.querySelector("p");
  const bar = line.querySelector("progress");
  if (line.dataset.state !== state) text.textContent = statusText(state);
  line.dataset.state = state;
  bar.hidden = state !== "downloading" && state !== "interrupted";
  if (share !== undefined) bar.value = share;
}
