// Every tap waits here, and is carried out once and in order.

import { fingerLifted } from "./finger.js";
import { findForm } from "./forms.js";
import { notify, passOnNotices, sentences, showNoAnswer } from "./notices.js";
import { dropPhotos, keepPhotos, keepTaps } from "./outbox.js";
import { closeSheet, paint } from "./paint.js";
import { closeProgress, openProgress, showDelay, showSent } from "./progress.js";
import { Cancelled, insist } from "./resending.js";
import { openSheet, sheetOf } from "./sheet.js";
import { carryOver, copyFiles, isRepeat, requestFor, takeGuards, visitTo } from "./taps.js";
import { saveAnswer } from "./transport.js";
import { showUnsent } from "./unsent.js";

const PATIENCE_MS = { tap: 8000, photo: 20_000, slow: 60_000 };
const PAGE_IS_STALE = [404, 409];
const UNREADABLE = { refusal: document.getElementById("progress").dataset.unreadable, arePhotosUnusable: true };

const main = document.querySelector("main");
const choicesOf = new WeakMap();
const isReadable = new WeakMap();
let waiting = [];
let isWorking = false;
let count = 0;

const showsProgress = (tap) => tap.hasPhotos || tap.slow;

export const isIdle = () => !isWorking;
export const tapsSoFar = () => count;

/** `choices` hears whether the tap was accepted or refused. */
export function enqueue(tap, choices) {
  count += 1;
  choicesOf.set(tap, choices);
  waiting.push(tap);
  keepTaps(waiting);
  if (tap.hasPhotos) {
    isReadable.set(tap, copyFiles(tap));
    keepPhotos(Object.assign(tap, { taken: tap.taken ?? Date.now(), isHeld: false, reason: "" }));
  }
  if (showsProgress(tap)) openProgress(tap.slow);
  if (!isWorking) work();
}

/** The sheet closes at once. Taps that were made in it still count, but do not bring it back. */
export function dismissSheet() {
  if (!openSheet()) return;
  count += 1;
  for (const tap of waiting) tap.closedSheet = openSheet().dataset.kind;
  closeSheet();
}

/** After Back or Forward. Earlier taps still count, but their pages are no longer wanted. */
export function revisit(scrolled) {
  for (const tap of waiting) tap.isLeftBehind = true;
  enqueue({ ...visitTo(location.href), scrolled });
}

export function holdPhotos(tap, reason = "") {
  keepPhotos(Object.assign(tap, { isHeld: true, reason }));
  dismissSheet();
  showUnsent(tap, () => enqueue({ ...tap, isLeftBehind: false }));
}

async function work() {
  isWorking = true;
  main.setAttribute("aria-busy", "true");
  while (waiting.length) {
    const [tap] = waiting;
    try {
      await carryOut(tap);
    } catch (error) {
      giveUp(error);
    }
    keepTaps(waiting);
  }
  showNoAnswer(false);
  main.removeAttribute("aria-busy");
  isWorking = false;
}

async function carryOut(tap) {
  const ask = (request) =>
    tap.hasPhotos
      ? insist({ ...request, patience: PATIENCE_MS.photo, onProgress: request.body && showSent }, showDelay)
      : insist({ ...request, patience: PATIENCE_MS[tap.slow ? "slow" : "tap"] }, () => showNoAnswer(true));
  if (tap.hadConflict) {
    // The player was told of the other phone's change, and sends the photo all the same.
    const { page } = await ask(visitTo(tap.page));
    if (page) takeGuards(tap, page);
  }
  const reply = !tap.hasPhotos || (await isReadable.get(tap)) ? await ask(requestFor(tap)) : UNREADABLE;
  const current = PAGE_IS_STALE.includes(reply.status) ? await ask(visitTo(location.href)) : null;
  const isRefused = "refusal" in reply;
  const keepsPhotos = tap.hasPhotos && isRefused && !reply.arePhotosUnusable;
  if (tap.hasPhotos && !keepsPhotos) await dropPhotos(tap);
  await fingerLifted();

  // No waiting from here on: a tap is either brought up to this reply or made on its page.
  waiting.shift();
  showNoAnswer(false);
  if (showsProgress(tap) && !waiting.some(showsProgress)) closeProgress();
  if (isRefused) refuse(tap, current);
  else accept(tap, reply);
  if (keepsPhotos) holdPhotos(Object.assign(tap, { hadConflict: reply.status === 409, isTooMuch: reply.status === 413 }), reply.refusal);
  else if (isRefused) notify(reply.refusal);
}

function accept(tap, reply) {
  choicesOf.get(tap)?.accepted();
  if (reply.file) return saveAnswer(reply.file);
  const late = discard((one) => !carryOver(one, tap, reply.page));
  if (late.some((one) => !isRepeat(one, tap))) {
    late.forEach(discardFollowers);
    notify(sentences.tooLate);
  }
  if (tap.method === "GET" && tap.form && !findForm(reply.page, tap.form)) notify(sentences.gone);
  passOnNotices(reply.page);
  if (tap.isLeftBehind) return;
  const withoutSheet = "closedSheet" in tap && tap.closedSheet === sheetOf(reply.page)?.dataset.kind;
  paint(reply, { cause: "tap", withoutSheet, scrolled: tap.scrolled });
}

function refuse(tap, current) {
  choicesOf.get(tap)?.refused();
  discardFollowers(tap);
  if (current?.page && !tap.isLeftBehind) paint(current, { cause: "refusal" });
}

function giveUp(error) {
  const dropped = discard(() => true);
  closeProgress();
  for (const tap of dropped) if (tap.hasPhotos) holdPhotos(tap, error.notice);
  if (error instanceof Cancelled) {
    if (dropped.some((tap) => tap.key && !tap.hasPhotos)) notify(sentences.cancelled);
  } else if (!error.notice) {
    notify(sentences.cancelled);
    setTimeout(() => { throw error; }); // A fault of the script's, which must not stop the queue.
  } else if (!dropped.some((tap) => tap.hasPhotos)) {
    notify(error.notice);
  }
}

// Those that were to follow on from a lost tap would land a step early, or without it.
const discardFollowers = (lost) => discard((tap) => tap.follows && tap.form === lost.form);

function discard(isUnwanted) {
  const dropped = waiting.filter(isUnwanted);
  waiting = waiting.filter((tap) => !dropped.includes(tap));
  for (const tap of dropped) choicesOf.get(tap)?.refused();
  return dropped;
}
