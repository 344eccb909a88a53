// "Scan the table": a viewfinder over the page, with one frame at a time on its way to the app.

import { keepAwake } from "../../static/page/awake.js";
import { notify } from "../../static/page/notices.js";
import { enqueue } from "../../static/page/queue.js";
import { formTap } from "../../static/page/taps.js";
import { Camera, hasCamera } from "./camera.js";
import { drawOutlines, listKingdoms } from "./drawing.js";
import { Frames } from "./frames.js";
import { GuidanceLine } from "./guidance.js";

const RETRY_MS = 1000;
// Outlines stay over a few blurred frames, so that they do not flicker.
const OUTLINE_MS = 600;

class Viewfinder {
  #dialog;
  #camera;
  #frames;
  #line;
  #canvas = document.createElement("canvas");
  #isRunning = true;
  #hasGivenUp = false;
  #listening = new AbortController();
  #reading = null;

  constructor(button) {
    // Outside <main>, which the page may repaint at any time.
    this.#dialog = document.body.appendChild(document.importNode(button.nextElementSibling.content.firstElementChild, true));
    this.#camera = new Camera(this.#part("video"));
    this.#frames = new Frames(this.#dialog.dataset.frames);
    this.#line = new GuidanceLine(this.#part("[role=status]"), this.#dialog.dataset);
    this.#openCamera();
    this.#dialog.showModal();
    this.#dialog.focus();

    const { signal } = this.#listening;
    const on = (target, type, action) => target.addEventListener(type, action, { signal });
    const onTap = (selector, action) => on(this.#part(selector), "click", action);
    keepAwake(signal);
    onTap("[data-leave]", () => this.#askToLeave());
    onTap("[data-everyone]", () => this.#end([["everyone", "1"]]));
    onTap("[data-keep]", () => this.#end());
    onTap("[data-resume]", () => this.#showQuestion(false));
    onTap("[data-throw-away]", () => this.#leave());
    onTap("[data-torch]", () => this.#switchTorch());
    onTap("[data-lens]", () => this.#switchLens());
    onTap("[data-take]", () => this.#takePhoto(button));
    onTap(".found", ({ target }) => this.#toggle(target.closest("li")));
    on(this.#part("input"), "change", ({ target }) => this.#endWithPhoto(target.files[0]));
    on(this.#dialog, "cancel", ({ target }) => (target === this.#dialog ? this.#askToLeave() : this.#openCamera()));
    // A browser closes a dialog without asking at the second Back in a row.
    on(this.#dialog, "close", () => this.#end());
    on(window, "popstate", () => this.#askToLeave());
    on(document, "visibilitychange", () => (document.hidden ? this.#camera.release() : this.#openCamera()));
    this.#run();
  }

  #part(selector) {
    return this.#dialog.querySelector(selector);
  }

  async #openCamera() {
    if (!this.#isRunning || this.#hasGivenUp) return;
    const refuse = () => this.#line.fail(this.#dialog.dataset.refused);
    this.#line.restart();
    await this.#camera.open(refuse).catch(refuse);
    const { hasTorch, lens, lenses } = this.#camera;
    this.#part("[data-torch]").hidden = !hasTorch;
    this.#part("[data-torch]").setAttribute("aria-pressed", "false");
    this.#part("[data-lens]").hidden = lenses.length < 2;
    this.#part("[data-lens] span").textContent = lens < 0 ? "" : `${lens + 1}/${lenses.length}`;
  }

  #switchTorch() {
    const button = this.#part("[data-torch]");
    const isOn = button.getAttribute("aria-pressed") !== "true";
    this.#camera.setTorch(isOn).then(() => button.setAttribute("aria-pressed", isOn), () => (button.hidden = true));
  }

  #switchLens() {
    this.#camera.chooseNextLens();
    this.#openCamera();
  }

  async #run() {
    let outlinedAt = 0;
    while (this.#isRunning && !this.#hasGivenUp) {
      const hasFrame = await this.#camera.drawFrame(this.#canvas);
      this.#line.notePicture(hasFrame);
      if (!hasFrame || !this.#isRunning || this.#isAsking) continue;
      try {
        const start = performance.now();
        this.#reading = this.#frames.read(this.#canvas, (_share, waiting) => this.#noteDownload(waiting));
        const state = await this.#reading;
        this.#line.advise(state, this.#camera.lenses.length > 1);
        this.#showTotals();
        if (state.was_read) outlinedAt = performance.now();
        if (state.was_read || performance.now() - outlinedAt > OUTLINE_MS) this.#showOutlines();
        this.#dialog.dispatchEvent(new CustomEvent("scanned", { bubbles: true, detail: { ...state, start } }));
      } catch (error) {
        if (error.notice) return this.#giveUp(error.notice); // Trying again would not help.
        this.#line.say("noAnswer");
        await new Promise((done) => setTimeout(done, RETRY_MS));
      }
    }
  }

  // A phone that is still downloading the scorer says so, and nothing else speaks of a frame on its way.
  #noteDownload(isDownloading) {
    if (isDownloading) this.#line.say("downloading");
    else this.#line.unsay("downloading");
  }

  #giveUp(notice) {
    this.#hasGivenUp = true;
    this.#line.fail(notice);
    this.#camera.release();
  }

  #showTotals() {
    listKingdoms(this.#part(".found"), this.#frames.kingdoms);
    this.#part("[data-everyone]").disabled = !this.#frames.hasKingdoms;
  }

  #showOutlines() {
    drawOutlines(this.#part(".outlines"), this.#frames.kingdoms, this.#canvas);
  }

  #toggle(total) {
    if (!total) return;
    this.#frames.toggle(Number(total.dataset.number));
    this.#showTotals();
    this.#showOutlines();
  }

  // What was scanned goes to the game with the photo, and stays here if none is taken.
  #takePhoto(button) {
    if (this.#frames.hasKingdoms) {
      this.#camera.release(); // The camera app needs it.
      return this.#part("input").click();
    }
    this.#leave();
    (button.isConnected ? button.form : document).querySelector("input[capture]")?.click();
  }

  // A file from Android's picker can become unreadable, and its own name could pass for a frame's.
  async #endWithPhoto(file) {
    if (!file) return this.#openCamera();
    const bytes = await file.arrayBuffer().catch(() => null);
    await this.#end(bytes ? [["photo", new File([bytes], "photo", { type: file.type })]] : []);
    if (!bytes) notify(document.getElementById("progress").dataset.unreadable);
  }

  get #isAsking() {
    return !this.#part(".leaving").hidden;
  }

  #showQuestion(isShown) {
    this.#part(".leaving").hidden = !isShown;
    (isShown ? this.#part(".leaving") : this.#dialog).focus();
  }

  #askToLeave() {
    if (!this.#isRunning) return;
    if (this.#frames.hasKingdoms) this.#showQuestion(true);
    else this.#leave();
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
    // Safari is slow to collect canvases.
    Promise.allSettled([this.#reading]).then(() => (this.#canvas.width = this.#canvas.height = 0));
  }

  // The frames go as ordinary photos do, so they outlast a reload or a lost connection.
  async #end(more = []) {
    if (!this.#isRunning) return;
    this.#stop();
    // The frame that is on its way is dropped: the game gets what the player saw.
    const fields = this.#frames.hasKingdoms ? await this.#frames.ending() : null;
    const form = Object.assign(document.createElement("form"), { method: "post", action: this.#dialog.dataset.end });
    this.#leave();
    if (fields) enqueue({ ...formTap(form), chosen: [...fields, ...more], hasPhotos: true });
  }
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest?.("[data-scan]");
  if (button && !document.querySelector("dialog.viewfinder")) new Viewfinder(button);
});

hasCamera().then((canScan) => document.documentElement.classList.toggle("can-scan", canScan));
