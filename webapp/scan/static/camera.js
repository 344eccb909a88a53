// One of the phone's rear cameras, in a <video>. It runs only between `open` and `release`.

import { root } from "../../static/page/transport.js";

// Without a size, iOS gives 640 × 480.
const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 }, resizeMode: "none" };
const NO_FRAME_MS = 500;
const CHOSEN_LENS = `kingdomino-lens:${root}`;
// For browsers that do not say which way a camera faces. An iPhone's labels are in its language.
const FRONT_LABEL = /front|avant|anteriore/i;

async function cameras() {
  const devices = await navigator.mediaDevices?.enumerateDevices().catch(() => null);
  return devices?.filter(({ kind }) => kind === "videoinput") ?? [];
}

export const hasCamera = async () => (await cameras()).length > 0;

const facesThePlayer = (camera) => camera.getCapabilities?.().facingMode?.includes("user") || FRONT_LABEL.test(camera.label);

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null; // Storage is off.
  }
}

export class Camera {
  #video;
  #track = null;
  #openings = 0;
  // The browser's own choice of a rear camera may be a lens that cannot focus.
  #chosen = withStorage((storage) => storage.getItem(CHOSEN_LENS));
  #current = null;
  #broken = new Set();

  /** The ids of the cameras that may be pointed at a table. They are known once one has opened. */
  lenses = [];

  constructor(video) {
    this.#video = video;
    video.muted = true;
  }

  /** Call this in a tap's own handler. Rejects if the player or the browser refuses. */
  async open(onLost) {
    this.release(); // A phone runs only one camera at a time.
    const opening = this.#openings;
    let stream;
    try {
      stream = await navigator.mediaDevices.getUserMedia({ video: this.#wanted });
    } catch (error) {
      if (opening !== this.#openings) return;
      if (!this.#chosen || error.name === "NotAllowedError") throw error;
      // That lens is gone or will not start, so it is passed over from now on.
      this.#broken.add(this.#chosen);
      this.#choose(null);
      return this.open(onLost);
    }
    const [track] = stream.getVideoTracks();
    if (opening !== this.#openings) return track.stop(); // Released while the player was being asked.
    this.#track = Object.assign(track, { onended: onLost });
    this.#current = track.getSettings().deviceId;
    this.#video.srcObject = stream;
    this.#video.play().catch(() => {}); // A release interrupts it.
    const rear = (await cameras()).filter((camera) => !facesThePlayer(camera));
    this.lenses = rear.map(({ deviceId }) => deviceId).filter((id) => id && !this.#broken.has(id));
  }

  release() {
    this.#openings += 1;
    this.#track?.stop();
    this.#track = this.#video.srcObject = null;
  }

  /** Which of `lenses` is in use. */
  get lens() {
    return this.lenses.indexOf(this.#current);
  }

  /** Takes effect at the next `open`, and in later scans. */
  chooseNextLens() {
    this.#current = this.lenses[(this.lens + 1) % this.lenses.length];
    this.#choose(this.#current);
  }

  #choose(id) {
    this.#chosen = id;
    withStorage((storage) => (id ? storage.setItem(CHOSEN_LENS, id) : storage.removeItem(CHOSEN_LENS)));
  }

  get #wanted() {
    return { ...SIZE, ...(this.#chosen ? { deviceId: { exact: this.#chosen } } : { facingMode: "environment" }) };
  }

  get hasTorch() {
    return Boolean(this.#track?.getCapabilities?.().torch);
  }

  async setTorch(torch) {
    await this.#track.applyConstraints({ ...this.#wanted, advanced: [{ torch }] });
  }

  /** Draws the next frame on the canvas, at its own size. False while none comes. */
  async drawFrame(canvas) {
    const video = this.#video;
    const time = video.currentTime;
    const hasCome = await new Promise((done) => {
      if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(() => done(true));
      else requestAnimationFrame(() => done(!video.paused));
      setTimeout(() => done(video.currentTime !== time), NO_FRAME_MS);
    });
    if (!hasCome || !this.#track || this.#track.muted || video.readyState < video.HAVE_CURRENT_DATA) return false;
    // The two sides swap when the phone turns.
    if (canvas.width !== video.videoWidth || canvas.height !== video.videoHeight) {
      Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
    }
    canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0);
    return true;
  }
}
