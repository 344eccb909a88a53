// Decodes a photo before Python asks for it, since the browser can only do so asynchronously.

import { decodeWhole } from "./jpeg.js";

const CANVAS_PIXELS = 16_000_000; // An iPhone's canvas holds no more.
const COPY_QUALITY = 0.8;

// Transparent areas become white, so no canvas has any.
function drawn(source, width, height) {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true, alpha: false });
  if (!context) throw new RangeError("Out of memory");
  if (!source.getContext) {
    context.fillStyle = "white";
    context.fillRect(0, 0, width, height);
  }
  context.drawImage(source, 0, 0, width, height);
  return canvas;
}

const reducedBy = (source, factor) =>
  drawn(source, Math.ceil(source.width / factor), Math.ceil(source.height / factor));

function release(picture) {
  if (picture.close) picture.close();
  else picture.width = picture.height = 0; // Safari is slow to collect canvases.
}

class DecodedPhoto {
  fault = "";
  #levels = new Map();

  constructor(bitmap) {
    this.width = bitmap.width;
    this.height = bitmap.height;
    let factor = 1;
    while (this.width * this.height > CANVAS_PIXELS * factor ** 2) factor *= 2;
    this.#levels.set(factor, factor === 1 ? bitmap : reducedBy(bitmap, factor));
    if (factor > 1) release(bitmap);
  }

  // Half by half, which every browser does as the mean of four pixels.
  #level(factor) {
    const [finest] = this.#levels.keys();
    if (factor > finest && !this.#levels.has(factor)) {
      this.#levels.set(factor, reducedBy(this.#level(factor / 2), 2));
    }
    return this.#levels.get(Math.max(factor, finest));
  }

  // A canvas, for Python to read.
  reduced(factor) {
    const level = this.#level(factor);
    if (level.getContext) return level;
    this.#levels.set(1, reducedBy(level, 1));
    release(level);
    return this.#levels.get(1);
  }

  // The same size as Photo.reduced_copy gives on the computer.
  async makeCopy({ copyAtLeast, copyLongSide }) {
    let factor = 1;
    while (Math.max(this.width, this.height) >= copyAtLeast * factor * 2) factor *= 2;
    const level = this.#level(factor);
    const scale = Math.min(1, copyLongSide / Math.max(level.width, level.height));
    const [width, height] = [level.width, level.height].map((side) => Math.max(1, Math.round(side * scale)));
    const canvas = scale === 1 ? this.reduced(factor) : drawn(level, width, height);
    const jpeg = await canvas.convertToBlob({ type: "image/jpeg", quality: COPY_QUALITY });
    if (scale < 1) release(canvas);
    this.copy = { width, height, jpeg: await jpeg.arrayBuffer() };
  }

  release() {
    this.#levels.forEach(release);
  }
}

// A camera's frame needs no decoding, and no copy of it is kept.
export const liveFrame = (bitmap) => new DecodedPhoto(bitmap);

export const refused = (fault) => ({ fault, release() {} });

// `limits` are the scorer's own.
export async function decodePhoto(bytes, limits) {
  const bitmap = await decodeWhole(bytes).catch((error) => {
    if (error instanceof RangeError) throw error; // A lack of memory is no fault of the file.
  });
  if (!bitmap) return refused("unreadable");
  try {
    const photo = new DecodedPhoto(bitmap);
    await photo.makeCopy(limits);
    return photo;
  } catch {
    release(bitmap);
    return refused("too_large");
  }
}
