// The phone's rear camera, in a <video>. It runs only between `open` and `release`.

// Without a size, iOS gives 640 × 480.
const SIZE = { width: { ideal: 1920 }, height: { ideal: 1080 }, resizeMode: "none" };
const WANTED = { video: { facingMode: "environment", ...SIZE } };
const NO_FRAME_MS = 500;

export async function hasCamera() {
  const devices = await navigator.mediaDevices?.enumerateDevices().catch(() => null);
  return Boolean(devices?.some(({ kind }) => kind === "videoinput"));
}

export class Camera {
  #video;
  #track = null;
  #openings = 0;

  constructor(video) {
    this.#video = video;
    video.muted = true;
  }

  /** Call this in a tap's own handler. Rejects if the player or the browser refuses. */
  async open(onLost) {
    const opening = (this.#openings += 1);
    const stream = await navigator.mediaDevices.getUserMedia(WANTED);
    const [track] = stream.getVideoTracks();
    if (opening !== this.#openings) return track.stop(); // Released while the player was being asked.
    this.#track = Object.assign(track, { onended: onLost });
    this.#video.srcObject = stream;
    this.#video.play().catch(() => {}); // A release interrupts it.
  }

  release() {
    this.#openings += 1;
    this.#track?.stop();
    this.#track = this.#video.srcObject = null;
  }

  get hasTorch() {
    return Boolean(this.#track?.getCapabilities?.().torch);
  }

  setTorch(torch) {
    return this.#track.applyConstraints({ ...WANTED.video, advanced: [{ torch }] });
  }

  /** Draws the next frame on the canvas, at its own size. False while there is none. */
  async drawFrame(canvas) {
    const video = this.#video;
    await new Promise((done) => {
      if (video.requestVideoFrameCallback) video.requestVideoFrameCallback(done);
      else requestAnimationFrame(done);
      setTimeout(done, NO_FRAME_MS);
    });
    if (!this.#track || this.#track.muted || video.readyState < video.HAVE_CURRENT_DATA) return false;
    // The two sides swap when the phone turns.
    if (canvas.width !== video.videoWidth || canvas.height !== video.videoHeight) {
      Object.assign(canvas, { width: video.videoWidth, height: video.videoHeight });
    }
    canvas.getContext("2d", { alpha: false }).drawImage(video, 0, 0);
    return true;
  }
}
