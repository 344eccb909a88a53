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
  #latest = { best: [], middles: {}, removed: [] };
  #kingdoms = [];
  #removed = new Set();

  constructor(url) {
    this.#url = url;
  }

  /** Every kingdom so far, with those that the player has removed. */
  get kingdoms() {
    return this.#kingdoms.map((kingdom) => ({ ...kingdom, isRemoved: this.#removed.has(kingdom.number) }));
  }

  get hasKingdoms() {
    return this.kingdoms.some(({ isRemoved }) => !isRemoved);
  }

  /** Removes a kingdom, or puts it back. The app hears of it with the next frame, or at the end. */
  toggle(number) {
    if (!this.#removed.delete(number)) this.#removed.add(number);
  }

  // After a lost answer, the app must not count on a frame that was not kept here.
  get #fields() {
    return [["scan", this.id], ["answered", this.#answered], ...[...this.#removed].map((number) => ["removed", number])];
  }

  /** Gives the app's answer about the frame on the canvas, which must not change meanwhile. */
  async read(canvas, onProgress) {
    const number = (this.#count += 1);
    const body = new FormData();
    for (const [name, value] of [...this.#fields, ["frame", number]]) body.append(name, value);
    const told = [...this.#removed];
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
    // A server that has restarted gives the old numbers to other kingdoms.
    for (const removed of told) if (!state.removed.includes(removed)) this.#removed.delete(removed);
    const leftOut = this.#kingdoms.filter((kingdom) => state.removed.includes(kingdom.number));
    this.#kingdoms = [...state.kingdoms, ...leftOut.map((kingdom) => ({ ...kingdom, outline: null }))];
    this.#latest = state;
    this.#answered = number;
    return state;
  }

  /** The form that ends the scan. Its photos are the game's frames, named for their numbers. */
  async ending() {
    const { best, middles, removed } = this.#latest;
    // The app has yet to say which frames show a kingdom that was put back just now.
    const numbers = removed.every((number) => this.#removed.has(number)) ? best : [...this.#kept.keys()];
    const file = async (number) => new File([await this.#kept.get(number)], `${number}.jpg`, { type: "image/jpeg" });
    const fields = [...this.#fields, ["middles", JSON.stringify(middles)]];
    return [...fields, ...(await Promise.all(numbers.map(file))).map((photo) => ["photo", photo])];
  }
}
