// Shows a page that the app has drawn, in place of the one on the screen.

import { switchStyles } from "./assets.js";
import { carryChoices, forgetChoices } from "./choices.js";
import { sinceLastTap, steadily } from "./finger.js";
import { morph } from "./morph.js";
import { notify, sentences } from "./notices.js";
import { addressBehind, dropSheet, isSameSheet, openSheet, sheetOf, showSheet } from "./sheet.js";
import { announce } from "./shown.js";
import { record } from "./trail.js";

const STILL_TAPPING_MS = 5000;

const main = document.querySelector("main");
let shownPath = new URL(document.body.dataset.address, location.href).pathname;

/** False where a host answered with a stand-in for the page at this address. */
export const showsThisAddress = () => shownPath === location.pathname && !main.hasAttribute("data-placeholder");

/**
 * `cause` is "tap", "refusal" or "poll". `withoutSheet` leaves out a sheet that was closed
 * meanwhile. `scrolled` is where the page stood, when the player goes back to it.
 */
export function paint({ url, page }, { cause, withoutSheet, scrolled }) {
  const isNewView = cause === "tap" && page.querySelector("main").dataset.view !== main.dataset.view;
  const isNewPage = isNewView || url.pathname !== shownPath || main.hasAttribute("data-placeholder");
  const [live, fresh] = [openSheet(), sheetOf(page)];
  const isGone = cause !== "tap" && live && !isSameSheet(live, fresh);
  const sheet = isGone || withoutSheet || (cause !== "tap" && !live) ? null : fresh;
  // While someone chooses, a sheet keeps what they saw, so that the app can tell if it has changed.
  const isLeftAlone = sheet && cause === "poll" && live.querySelector("form");
  const address = !sheet && fresh ? addressBehind(fresh) : isGone && !isNewPage ? addressBehind(live) : url;
  record(address, sheet && addressBehind(sheet), { isNewView, detour: cause !== "tap" || scrolled !== undefined });

  const anchored = !isNewPage && (cause !== "poll" || sinceLastTap() < STILL_TAPPING_MS);
  steadily((holdStill) => {
    if (isNewPage) forgetChoices(document);
    carryChoices(page, { keepGuards: cause === "poll" });
    if (isNewPage) main.replaceChildren();
    paintMain(page);
    if (!sheet || isNewPage) dropSheet();
    if (sheet && !isLeftAlone) showSheet(sheet);
    if (isNewPage) arrive(scrolled ?? 0);
    holdStill();
    if (cause === "tap" && url.hash) document.getElementById(url.hash.slice(1))?.scrollIntoView();
  }, { anchored });

  shownPath = url.pathname;
  if (isGone && cause === "poll") notify(sentences.gone);
  announce();
}

export function closeSheet() {
  record(addressBehind(openSheet()));
  steadily(dropSheet, { anchored: false });
  announce();
}

function paintMain(page) {
  const fresh = page.querySelector("main");
  if (main.hasAttribute("aria-busy")) fresh.setAttribute("aria-busy", "true");
  document.title = page.title;
  switchStyles(page);
  morph(main, fresh);
}

function arrive(scrolled) {
  scrollTo(0, scrolled);
  if (!openSheet()) main.focus({ preventScroll: true }); // A screen reader starts on the new page.
}
