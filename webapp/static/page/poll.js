// Keeps an open game up to date with the other phones. It never holds up a tap.

import { fingerLifted, sinceLastTap } from "./finger.js";
import { passOnNotices } from "./notices.js";
import { paint } from "./paint.js";
import { isIdle, tapsSoFar } from "./queue.js";
import { ask } from "./replies.js";
import { isDirect, request } from "./transport.js";

const POLL_MS = 1500;
const PATIENCE_MS = 6000;
const BETWEEN_TAPS_MS = 700;

const main = document.querySelector("main");
// A phone alone opens on a front page that was drawn when the site was built, and knows no games.
main.toggleAttribute("data-drawn-ahead", !isDirect && main.matches(".front"));

export async function poll() {
  // The server may be restarting. The next round asks again.
  const reply = await fetchNews().catch(() => null);
  setTimeout(poll, POLL_MS);
  if (!reply?.page) return;
  passOnNotices(reply.page);
  await fingerLifted();
  const isUndisturbed = reply.taps === tapsSoFar() && sinceLastTap() > BETWEEN_TAPS_MS;
  if (isUndisturbed) paint(reply, { cause: "poll" });
}

async function fetchNews() {
  const { revision, revisionUrl } = main.dataset;
  if (document.hidden || !isIdle()) return null;
  const taps = tapsSoFar();
  if (main.hasAttribute("data-drawn-ahead")) {
    return { ...(await ask({ url: location.href, headers: { "X-Can-Wait": "1" } })), taps };
  }
  if (!revisionUrl) return null;
  const { status, body } = await request({ url: revisionUrl, patience: PATIENCE_MS });
  const hasChanged = status === 200 ? (await body.text()) !== revision : status === 404;
  if (!hasChanged || taps !== tapsSoFar()) return null;
  return { ...(await ask({ url: location.href, patience: PATIENCE_MS })), taps };
}
