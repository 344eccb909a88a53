// The time while the camera app or the photo picker is open, when a page is easily lost.

import { notify } from "./notices.js";
import { root } from "./transport.js";

const NOTE = `kingdomino-camera:${root}`;
const WORTH_EXPLAINING_MS = 600_000;

let closed = Promise.resolve();
let close = () => {};

/** Resolves once no chooser is open, and the photos that it gave have been queued. */
export const chooserClosed = () => closed;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Storage is off.
  }
}

const dropNote = () => withStorage((storage) => storage.removeItem(NOTE));

addEventListener("click", ({ target }) => {
  if (!target.matches?.("input[type=file]")) return;
  const closeEarlier = close;
  closed = new Promise((done) => (close = done));
  closed.then(closeEarlier);
  if (target.hasAttribute("capture")) withStorage((storage) => storage.setItem(NOTE, Date.now()));
});

// Not every browser says when a chooser is cancelled, but a touch on the page shows it.
for (const type of ["change", "cancel", "pointerdown"]) {
  addEventListener(type, () => {
    dropNote();
    setTimeout(close);
  }, true);
}
document.addEventListener("visibilitychange", () => document.hidden || dropNote());

// Android may end the page to make room for the camera app. The photo then never arrives.
if (Date.now() - withStorage((storage) => storage.getItem(NOTE)) < WORTH_EXPLAINING_MS) {
  notify(document.getElementById("progress").dataset.pageClosed);
}
dropNote();
