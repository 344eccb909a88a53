// Fetches the parts that wait for a search, and slides the dominoes to their better places.

import { isIdle } from "../../static/page/queue.js";
import { request } from "../../static/page/transport.js";

const BETWEEN_SLICES_MS = 10;
const WHILE_BUSY_MS = 300;
const AFTER_FAILURE_MS = 5000;
const SLIDE = { delay: 600, duration: 1100, easing: "ease-in-out", fill: "backwards" };

const pause = (time) => new Promise((done) => setTimeout(done, time));
const waitingPart = () => document.querySelector("[data-awaits]");
let isAsking = false;

/** Each request buys one short slice of the search. Taps and the count-up always go first. */
async function askUntilReady() {
  if (isAsking) return;
  isAsking = true;
  for (let part = waitingPart(); part; part = waitingPart()) {
    if (!isIdle() || document.hidden || document.querySelector("dialog:modal")) {
      await pause(WHILE_BUSY_MS);
      continue;
    }
    const url = part.dataset.awaits;
    const answer = await request({ url }).catch(() => null);
    const html = answer?.status === 200 && (await answer.body.text());
    if (html && part.dataset.awaits === url) {
      part.innerHTML = html;
      delete part.dataset.awaits;
    }
    await pause(html || answer?.status === 202 ? BETWEEN_SLICES_MS : AFTER_FAILURE_MS);
  }
  isAsking = false;
}

function slide(figure) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const piece of figure.querySelectorAll("[data-from]")) {
    const [from, to] = [piece.dataset.from, piece.dataset.to].map((pose) => pose.split(" ").map(Number));
    from[2] = to[2] + ((from[2] - to[2] + 540) % 360) - 180; // It turns the shorter way.
    const poses = [from, to];
    piece.animate({ transform: poses.map(([x, y, angle]) => `translate(${x}px, ${y}px) rotate(${angle}deg)`) }, SLIDE);
    // Each half turns back by as much, so that its crowns stay upright.
    for (const half of piece.querySelectorAll(":scope > g")) {
      const offset = half.transform.baseVal.getItem(0).matrix.e;
      half.animate({ transform: poses.map(([, , angle]) => `translate(${offset}px) rotate(${-angle}deg)`) }, SLIDE);
    }
  }
  figure.querySelector(".joined").animate({ opacity: [0, 1] }, { ...SLIDE, delay: SLIDE.delay + SLIDE.duration, duration: 400 });
}

document.addEventListener("toggle", ({ target }) => {
  const figure = target.open && target.querySelector(":scope > .layout");
  if (!figure) return;
  figure.scrollIntoView({ block: "nearest" });
  slide(figure);
}, true);
document.addEventListener("click", ({ target }) => target.closest("[data-replay]") && slide(target.closest(".layout")));
document.addEventListener("repainted", askUntilReady);
askUntilReady();
