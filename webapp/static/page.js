// Turns links and forms into taps, which change the page in place. The app draws every page and
// counts every point. docs/changing-the-page.md says how the modules in page/ fit together.

import { sendChoices } from "./page/choices.js";
import "./page/chooser.js";
import "./page/dropping.js";
import { clearReadNotices, notify, sentences } from "./page/notices.js";
import { keptPhotos, keptTaps } from "./page/outbox.js";
import { showsThisAddress } from "./page/paint.js";
import { poll } from "./page/poll.js";
import { dismissSheet, enqueue, holdPhotos, revisit } from "./page/queue.js";
import { cancel, sendAgain } from "./page/resending.js";
import { addressBehind, openSheet, raiseSheet } from "./page/sheet.js";
import { formTap, linkTap } from "./page/taps.js";
import "./page/times.js";
import { onBack, record } from "./page/trail.js";
import { download, isDirect, root } from "./page/transport.js";

// An older photo waits to be asked for, since its game is probably over.
const RESUME_PHOTO_MS = 3_600_000;

function send(form, button) {
  const tap = formTap(form, button);
  for (const input of form.querySelectorAll("input[type=file]")) input.value = "";
  clearReadNotices();
  enqueue(tap, sendChoices(form));
}

function follow(link, event) {
  const url = new URL(link.getAttribute("href"), location.href);
  const isOurs = url.protocol === location.protocol && url.host === location.host && url.pathname.startsWith(root);
  const isElsewhere = event.ctrlKey || event.metaKey || event.shiftKey || link.hasAttribute("target");
  const isDownload = link.hasAttribute("download");
  if (!isOurs || isElsewhere || link.getAttribute("href").startsWith("#") || (isDownload && isDirect)) return;
  event.preventDefault();
  if (isDownload) download(url).catch((error) => notify(error.notice ?? sentences.noFile));
  else enqueue(linkTap(link));
}

// On the window, so that a page's own script has its say first.
addEventListener("click", (event) => {
  const { target } = event;
  if (event.defaultPrevented) return;
  if (target === openSheet() || target.closest("[data-close]")) {
    event.preventDefault();
    dismissSheet();
  } else if (target.closest("[data-send-again]")) sendAgain();
  else if (target.closest("[data-cancel]")) cancel();
  else if (target.closest("a[href]")) follow(target.closest("a[href]"), event);
});

addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  event.preventDefault();
  send(event.target, event.submitter);
});

addEventListener("change", ({ target }) => {
  const hasPhotos = target.matches("[data-upload] input[type=file]") && target.files.length;
  if (hasPhotos || target.matches("[data-send-on-change]")) send(target.form);
});

// Escape, or Android's Back.
addEventListener("cancel", (event) => {
  if (!event.target.matches("dialog")) return;
  event.preventDefault();
  if (event.target === openSheet()) dismissSheet();
  else cancel();
}, true);

// A browser may also close a dialog without asking.
addEventListener("close", ({ target }) => target === openSheet() && !target.open && dismissSheet(), true);

async function resume() {
  const isHere = (tap) => new URL(tap.page).pathname === location.pathname;
  const taps = keptTaps();
  if (!showsThisAddress()) revisit(0);
  for (const tap of taps) enqueue({ ...tap, isLeftBehind: !isHere(tap) });
  const photos = keptPhotos();
  // A photo may have been chosen while this script was still loading.
  for (const input of document.querySelectorAll("[data-upload] input[type=file]")) {
    if (input.files.length) send(input.form);
  }
  for (const tap of await photos) {
    if (tap.isHeld || Date.now() - tap.taken > RESUME_PHOTO_MS) holdPhotos(tap, tap.reason);
    else enqueue(tap);
  }
}

if (openSheet()) {
  record(new URL(location.href), addressBehind(openSheet()));
  raiseSheet();
}
onBack({ closeSheet: dismissSheet, revisit });
resume();
poll();
