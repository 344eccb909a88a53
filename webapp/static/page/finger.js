// Keeps the page still under a finger: nothing changes while it is down, what it tapped stays
// where it was, and what newly comes under it does not take the second half of a double tap.

import { follows, formName } from "./forms.js";

const CONTROLS = "a, button, label, summary, input, select, textarea, [data-taps]";
const DOUBLE_TAP_MS = 380;
const REACTION_MS = 250;
const LONGEST_PRESS_MS = 1500;
const CLICK_AFTER_LIFT_MS = 80;

const shield = Object.assign(document.createElement("div"), { className: "shield" });
let shieldTimer, liftTimer;
let pressedAt = null;
let last = null;
const tapped = { page: null, sheet: null };

export const sinceLastTap = () => performance.now() - (last?.time ?? -Infinity);

export async function fingerLifted() {
  while (pressedAt !== null && performance.now() - pressedAt < LONGEST_PRESS_MS) {
    await new Promise((done) => setTimeout(done, 15));
  }
}

/** Makes a `change` to the page. With `anchored`, it scrolls to make up for what grew or shrank. */
export function steadily(change, { anchored }) {
  const anchors = anchored ? Object.values(tapped).filter(isOnScreen) : [];
  const tops = anchors.map(topOf);
  const before = shield.isConnected ? null : underFinger();
  change(() => {
    anchors.forEach((anchor, index) => {
      if (isRendered(anchor)) (anchor.closest("dialog") ?? window).scrollBy(0, topOf(anchor) - tops[index]);
    });
  });
  shield.remove();
  if (last && ![before, last.meaning].includes(underFinger())) raiseShield();
}

const topOf = (element) => element.getBoundingClientRect().top;
const isRendered = (element) => element?.getClientRects().length;
const isOnScreen = (element) => isRendered(element) && element.getBoundingClientRect().bottom > 0 && topOf(element) < innerHeight;

const underFinger = () => last && meaningOf(document.elementFromPoint(last.x, last.y));

function raiseShield() {
  clearTimeout(shieldTimer);
  Object.assign(shield.style, { left: `${last.x}px`, top: `${last.y}px` });
  (document.querySelector("dialog.sheet[open]") ?? document.body).append(shield);
  shieldTimer = setTimeout(() => shield.remove(), Math.max(DOUBLE_TAP_MS - sinceLastTap(), REACTION_MS));
}

/** Equal for two elements on which a tap would do the same. */
function meaningOf(element) {
  const control = element?.closest(CONTROLS);
  if (!control) return element?.localName;
  const form = control.closest("form");
  if (form && follows(form) && control.id) return control.id;
  const attributes = ["href", "name", "value", "data-taps"].map((name) => control.getAttribute(name));
  return JSON.stringify([control.localName, form && formName(form), attributes]);
}

const listen = (type, listener) => document.addEventListener(type, listener, true);
const lift = () => (pressedAt = null);

listen("pointerdown", () => {
  clearTimeout(liftTimer);
  pressedAt = performance.now();
});
listen("pointercancel", lift);
listen("pointerup", ({ target, clientX: x, clientY: y }) => {
  liftTimer = setTimeout(lift, CLICK_AFTER_LIFT_MS);
  if (target !== shield) last = { x, y, time: performance.now(), meaning: meaningOf(target) };
});
listen("keydown", () => (last = null));
listen("click", ({ target, isTrusted }) => {
  lift();
  const control = isTrusted && target.closest(CONTROLS);
  if (control) tapped[control.closest("dialog") ? "sheet" : "page"] = control;
});
