// Past games: draws each game's photo, small, as its row comes into view. Thirty whole photos
// would be more than a phone can hold.

import { whenShown } from "./page/shown.js";
import { request } from "./page/transport.js";

async function draw(canvas) {
  const answer = await request({ url: canvas.dataset.cover });
  if (answer.status !== 200) return;
  const { photo, box: [left, top, width, height] } = JSON.parse(await answer.body.text());
  const bitmap = await createImageBitmap((await request({ url: photo })).body);
  const side = Math.min(width, height);
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.drawImage(bitmap, left + (width - side) / 2, top + (height - side) / 2, side, side, 0, 0, canvas.width, canvas.height);
  bitmap.close();
}

// One at a time, so that a tap never waits behind many. A row that gets no photo keeps its drawing.
let turn = Promise.resolve();

const watcher = new IntersectionObserver((entries) => {
  for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
    watcher.unobserve(target);
    turn = turn.then(() => target.isConnected && draw(target)).catch(() => {});
  }
});

whenShown("canvas[data-cover]", (canvas) => watcher.observe(canvas));
