// The panel that rises over a page.

import { forgetChoices } from "./choices.js";
import { morph } from "./morph.js";
import { placeNotices } from "./notices.js";

const holder = document.getElementById("sheet");
let opener = null;

export const sheetOf = (page) => page.querySelector("#sheet dialog");
export const openSheet = () => holder.querySelector("dialog");

/** The address of the page without the sheet. */
export const addressBehind = (sheet) => new URL(sheet.querySelector("[data-close]").getAttribute("href"), location.href);

/** Whether `fresh` is the same sheet about the same thing. */
export function isSameSheet(live, fresh) {
  const action = (sheet) => sheet.querySelector("form")?.getAttribute("action");
  return Boolean(fresh) && live.dataset.kind === fresh.dataset.kind && action(live) === action(fresh);
}

export function showSheet(fresh) {
  const live = openSheet();
  if (live?.dataset.kind !== fresh.dataset.kind) {
    dropSheet();
    holder.replaceChildren(fresh);
    return raiseSheet();
  }
  // It stands on the screen's foot, so any change of height would move all that is in it.
  live.style.height ||= `${live.getBoundingClientRect().height}px`;
  morph(live.firstElementChild, fresh.firstElementChild);
  if (!live.contains(document.activeElement)) live.focus();
}

export function raiseSheet() {
  const sheet = openSheet();
  sheet.removeAttribute("open");
  sheet.classList.add("rising");
  sheet.showModal();
  if (!sheet.querySelector("[autofocus]")) sheet.focus();
  placeNotices(sheet);
}

export function dropSheet() {
  const sheet = openSheet();
  if (!sheet) return;
  forgetChoices(sheet);
  placeNotices(null);
  sheet.close();
  sheet.remove();
  if (opener?.isConnected) opener.focus({ preventScroll: true });
}

document.addEventListener("click", ({ target }) => {
  if (target.closest("main")) opener = target.closest("a, button") ?? opener;
}, true);
