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

let standIn = null;

/**
 * Opens the chooser from a hidden copy of the form, outside what is repainted. Another phone's
 * change may remove the form or give it to another player, and the photo must still go where it
 * was meant to.
 */
function openFromStandIn(input) {
  standIn?.remove();
  standIn = Object.assign(input.form.cloneNode(), { hidden: true });
  standIn.removeAttribute("id");
  const copy = input.cloneNode();
  standIn.append(...[...input.form.querySelectorAll("input[type=hidden]")].map((field) => field.cloneNode()), copy);
  document.body.append(standIn);
  copy.click();
}

addEventListener("click", (event) => {
  const { target } = event;
  if (!target.matches?.("input[type=file]")) return;
  if (target.matches("[data-upload] *") && target.form !== standIn) {
    event.preventDefault();
    return openFromStandIn(target);
  }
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
