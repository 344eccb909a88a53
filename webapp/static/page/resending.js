// Asks again and again until there is an answer, or until the player gives up.

import { ask } from "./replies.js";

const SLOW_MS = 4000;
const LONGEST_PAUSE_MS = 4000;
// A hiccup passes before anyone could read about it.
const QUIET_TRIES = 2;

export class Cancelled extends Error {}

let interrupt = () => {};

/** Skips the wait, or drops a request that has stalled. */
export const sendAgain = () => interrupt("again");
export const cancel = () => interrupt("cancel");

/** `onDelay` hears "slow", "busy" or "unanswered". Rejects with Cancelled, or with a lasting fault. */
export async function insist({ patience, ...options }, onDelay) {
  for (let attempt = 0; ; attempt += 1) {
    const controller = new AbortController();
    const interruption = new Promise((resolve) => (interrupt = resolve));
    const slow = setTimeout(onDelay, SLOW_MS, "slow");
    // Patience grows, so that even the slowest answer gets through in the end.
    const asked = ask({ ...options, signal: controller.signal, patience: patience * (attempt + 1) });
    const answered = asked.then((reply) => ({ reply }), (error) => ({ error }));
    let outcome = await Promise.race([answered, interruption]);
    clearTimeout(slow);
    if (outcome.reply) return outcome.reply;
    controller.abort();
    if (outcome.error) {
      const { notice, retryAfter } = outcome.error;
      if (notice) throw outcome.error;
      if (attempt >= QUIET_TRIES) onDelay(retryAfter === undefined ? "unanswered" : "busy");
      const pause = 1000 * retryAfter || Math.min(250 * 2 ** attempt, LONGEST_PAUSE_MS);
      outcome = await Promise.race([new Promise((done) => setTimeout(done, pause)), interruption]);
    }
    if (outcome === "cancel") throw new Cancelled();
  }
}

addEventListener("online", sendAgain);
