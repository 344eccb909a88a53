// "Scan the table": a viewfinder over the page, with one frame at a time on its way to the app.

import { enqueue } from "../../static/page/queue.js";
import { formTap } from "../../static/page/taps.js";
import { Camera, hasCamera } from "./camera.js";
import { drawOutlines, listKingdoms } from "./drawing.js";
import { Frames } from "./frames.js";

const RETRY_MS = 1000;
// Outlines stay over a few blurred frames, so that they do not flicker.
const OUTLINE_MS = 600;

class Viewfinder {
  #dialog;
  #camera;
  #frames;
  #isRunning = true;
  #hasCamera = true;
  #listening = new AbortController();
  #reading = null;

  constructor(button) {
    // Outside <main>, which the page may repaint at any time.
    this.#dialog = document.body.appendChild(document.importNode(button.nextElementSibling.content.firstElementChild, true));
    this.#camera = new Camera(this.#part("video"));
    this.#frames = new Frames(this.#dialog.dataset.frames);
    this.#openCamera();
    this.#dialog.showModal();
    this.#dialog.focus();

    const on = (target, type, action) => target.addEventListener(type, action, { signal: this.#listening.signal });
    on(this.#part("[data-leave]"), "click", () => this.#leave());
    on(this.#part("[data-everyone]"), "click", () => this.#end());
    on(this.#part("[data-torch]"), "click", () => this.#switchTorch());
    on(this.#part("[data-take]"), "click", () => {
      this.#leave();
      (button.isConnected ? button.form : document).querySelector("input[capture]")?.click();
    });
    for (const type of ["cancel", "close"]) on(this.#dialog, type, () => this.#leave());
    on(window, "popstate", () => this.#leave());
    on(document, "visibilitychange", () => (document.hidden ? this.#camera.release() : this.#openCamera()));
    this.#run();
  }

  #part(selector) {
    return this.#dialog.querySelector(selector);
  }

  #say(text) {
    const line = this.#part("[role=status]");
    if (this.#hasCamera && line.textContent !== text) line.textContent = text;
  }

  async #openCamera() {
    const offerPhoto = () => {
      this.#say(this.#dialog.dataset.refused);
      this.#hasCamera = this.#part("[data-take]").hidden = false;
    };
    try {
      await this.#camera.open(offerPhoto);
    } catch {
      return offerPhoto();
    }
    this.#hasCamera = this.#part("[data-take]").hidden = true;
    this.#part("[data-torch]").hidden = !this.#camera.hasTorch;
    this.#part("[data-torch]").setAttribute("aria-pressed", "false");
  }

  #switchTorch() {
    const button = this.#part("[data-torch]");
    const isOn = button.getAttribute("aria-pressed") !== "true";
    this.#camera.setTorch(isOn).then(() => button.setAttribute("aria-pressed", isOn), () => (button.hidden = true));
  }

  async #run() {
    const canvas = document.createElement("canvas");
    let outlinedAt = 0;
    while (this.#isRunning) {
      if (!(await this.#camera.drawFrame(canvas)) || !this.#isRunning) continue;
      try {
        const start = performance.now();
        // A phone that is still downloading the scorer says so.
        this.#reading = this.#frames.read(canvas, (share, waiting) => share < 1 && waiting && this.#say(this.#dialog.dataset.downloading));
        const state = await this.#reading;
        this.#say(state.guidance);
        listKingdoms(this.#part(".found"), state.kingdoms);
        this.#part("[data-everyone]").disabled = !state.kingdoms.length;
        if (state.was_read) outlinedAt = performance.now();
        if (state.was_read || performance.now() - outlinedAt > OUTLINE_MS) drawOutlines(this.#part(".outlines"), state.kingdoms, canvas);
        this.#dialog.dispatchEvent(new CustomEvent("scanned", { bubbles: true, detail: { ...state, start } }));
      } catch (error) {
        this.#say(error.notice ?? this.#dialog.dataset.noAnswer);
        if (error.notice) return this.#camera.release(); // Trying again would not help.
        await new Promise((done) => setTimeout(done, RETRY_MS));
      }
    }
    canvas.width = canvas.height = 0; // Safari is slow to collect canvases.
  }

  #stop() {
    this.#isRunning = false;
    this.#camera.release();
  }

  #leave() {
    this.#stop();
    this.#listening.abort();
    this.#dialog.close();
    this.#dialog.remove();
  }

  // The frames go as ordinary photos do, so they outlast a reload or a lost connection.
  async #end() {
    if (!this.#isRunning) return;
    this.#stop();
    await this.#reading.catch(() => {});
    const files = await this.#frames.bestFiles();
    const form = Object.assign(document.createElement("form"), { method: "post", action: this.#dialog.dataset.end });
    const chosen = [["scan", this.#frames.id], ["everyone", "1"], ...files.map((file) => ["photo", file])];
    this.#leave();
    enqueue({ ...formTap(form), chosen, hasPhotos: true });
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest?.("[data-scan]");
  if (button && !document.querySelector("dialog.viewfinder")) new Viewfinder(button);
});

hasCamera().then((canScan) => document.documentElement.classList.toggle("can-scan", canScan));
