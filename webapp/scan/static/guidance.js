// The line at the top of the viewfinder. It never gives the same useless advice for ever.

const NO_PICTURE_MS = 5000;
const PATIENCE_MS = 6000;
const WAY_OUT_MS = 4000;

export class GuidanceLine {
  #line;
  #sentences;
  #fault = null;
  #waitingSince = null;
  #stuckSince = null;
  #sure = 0;

  /** `sentences` holds the viewfinder's own words, by their names. */
  constructor(line, sentences) {
    this.#line = line;
    this.#sentences = sentences;
  }

  /** Every camera that is opened gets a fresh start. */
  restart() {
    this.#fault = this.#waitingSince = this.#stuckSince = null;
    this.say("ready");
  }

  /** Nothing else is said until the next `restart`. */
  fail(text) {
    this.#fault = text;
    this.#show(text);
  }

  say(name) {
    this.#show(this.#sentences[name]);
  }

  /** Takes a sentence back, if it is the one on show. */
  unsay(name) {
    if (this.#line.textContent === this.#sentences[name]) this.say("ready");
  }

  /** Hears of each try to get a frame from the camera. */
  notePicture(hasCome) {
    if (hasCome) this.unsay("noPicture");
    this.#waitingSince = hasCome ? null : (this.#waitingSince ?? performance.now());
    if (!hasCome && performance.now() - this.#waitingSince > NO_PICTURE_MS) this.say("noPicture");
  }

  /** A lens that cannot focus gets all sorts of advice, none of which helps. */
  advise({ guidance, kingdoms, is_done }, hasOtherLens) {
    const sure = kingdoms.filter((kingdom) => kingdom.sure).length;
    if (is_done || sure > this.#sure || this.#stuckSince === null) this.#stuckSince = performance.now();
    this.#sure = sure;
    const stuck = performance.now() - this.#stuckSince;
    // The advice may still be right, so the way out takes turns with it.
    if (stuck % (PATIENCE_MS + WAY_OUT_MS) > PATIENCE_MS) this.say(hasOtherLens ? "stuckWithLens" : "stuck");
    else this.#show(guidance);
  }

  #show(text) {
    const shown = this.#fault ?? text;
    if (this.#line.textContent !== shown) this.#line.textContent = shown;
  }
}
