// Sends a scan's frames to the app, and holds on to the few that it may want in the end.

import { isDirect, request } from "../../static/page/transport.js";

const JPEG_QUALITY = 0.9;
const PATIENCE_MS = 10_000;

const asJpeg = (canvas) => new Promise((done) => canvas.toBlob(done, "image/jpeg", JPEG_QUALITY));

export class Frames {
  id = crypto.randomUUID();
  #url;
  #count = 0;
  #answered = 0;
  #kept = new Map();
  #best = [];

  constructor(url) {
    this.#url = url;
  }

  /** Gives the app's answer about the frame on the canvas, which must not change meanwhile. */
  async read(canvas, onProgress) {
    const number = (this.#count += 1);
    const body = new FormData();
    body.append("scan", this.id);
    body.append("frame", number);
    // After a lost answer, the app must not count on a frame that was not kept here.
    body.append("answered", this.#answered);
    // A server needs a file. On the phone alone the pixels go to the worker as they are.
    const jpeg = isDirect ? await asJpeg(canvas) : null;
    if (jpeg) body.append("photo", jpeg, "frame.jpg");
    const frame = isDirect ? undefined : await createImageBitmap(canvas);
    let state;
    try {
      const answer = await request({ method: "POST", url: this.#url, body, frame, onProgress, patience: PATIENCE_MS });
      state = JSON.parse(await answer.body.text());
    } finally {
      frame?.close();
    }
    if (state.keep.includes(number)) this.#kept.set(number, jpeg ?? asJpeg(canvas));
    for (const kept of this.#kept.keys()) if (!state.keep.includes(kept)) this.#kept.delete(kept);
    this.#best = state.best;
    this.#answered = number;
    return state;
  }

  /** The frames for the game, as files that are named for their numbers. */
  bestFiles() {
    const file = async (number) => new File([await this.#kept.get(number)], `${number}.jpg`, { type: "image/jpeg" });
    return Promise.all(this.#best.map(file));
  }
}
