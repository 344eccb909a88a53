// "Let me count": lights one territory at a time, and asks for its squares, its crowns and its
// points. The app has drawn every question, and how to count its answer.

import { whenShown } from "../../static/page/shown.js";

const QUESTIONS = ["squares", "crowns", "product"];
const TALLY_MS = 450;
const LONGEST_TALLY_MS = 4000;
/** Long enough to see the answer land, and for a double tap to end. */
const PRAISE_MS = { squares: 450, crowns: 450, product: 1100 };

class Counting {
  #step = 0;
  #question = 0;
  #isWaiting = false;

  constructor(root) {
    this.root = root;
    this.steps = [...root.querySelectorAll(".step")];
    root.addEventListener("click", ({ target }) => target.matches(".answers button") && this.#answer(target));
    // A repaint of the sheet knows nothing of how far the count has come.
    const redraw = () => (root.isConnected ? this.#show() : document.removeEventListener("repainted", redraw));
    document.addEventListener("repainted", redraw);
    this.#show();
  }

  #tallies(name = QUESTIONS[this.#question]) {
    return this.root.querySelector(`g[data-step="${this.steps[this.#step].dataset.step}"] [data-for=${name}]`);
  }

  #show() {
    const [step, name] = [this.steps[this.#step], QUESTIONS[this.#question]];
    const hadFocus = this.root.contains(document.activeElement);
    const lit = step.dataset.step ? [step] : this.steps;
    for (const one of this.steps) one.hidden = one !== step;
    for (const part of this.root.querySelectorAll("[data-territory]")) {
      part.classList.toggle("lit", lit.some((one) => one.dataset.step === part.dataset.territory));
    }
    for (const tally of this.root.querySelectorAll("[data-count]")) tally.classList.remove("said");
    for (const part of step.querySelectorAll(".prompt, .answers")) part.hidden = part.dataset.for !== name || part.matches(".worked");
    step.querySelectorAll(".equation > span").forEach((slot, index) => {
      slot.classList.toggle("asked", index === this.#question);
      if (index < this.#question) slot.querySelector("output").value = this.#tallies(slot.dataset.for).dataset.answer;
    });
    this.root.querySelectorAll(".progress li").forEach((dot, index) => dot.classList.toggle("done", index < this.#step));
    if (hadFocus) step.querySelector(".answers:not([hidden]) button, .primary").focus({ preventScroll: true });
  }

  #answer(button) {
    if (this.#isWaiting) return;
    if (button.value !== this.#tallies().dataset.answer) return this.#showHow(button);
    const slot = this.steps[this.#step].querySelector(".asked");
    slot.querySelector("output").value = button.value;
    for (const part of [slot, button]) part.classList.add("right");
    this.#isWaiting = true;
    setTimeout(() => this.#goOn(), PRAISE_MS[QUESTIONS[this.#question]]);
  }

  #goOn() {
    this.#isWaiting = false;
    this.#question = (this.#question + 1) % QUESTIONS.length;
    if (!this.#question) this.#step += 1;
    this.#show();
  }

  /** Counts on the picture, one square or crown at a time, up to the answer. */
  #showHow(button) {
    button.classList.add("wrong");
    const step = this.steps[this.#step];
    if (QUESTIONS[this.#question] === "product") {
      for (const prompt of step.querySelectorAll(".prompt")) prompt.hidden = !prompt.matches(".worked");
    }
    const tallies = [...this.#tallies().children];
    const pace = Math.min(TALLY_MS, LONGEST_TALLY_MS / tallies.length);
    tallies.forEach((tally, index) => {
      tally.style.animationDelay = `${index * pace}ms`;
      tally.classList.add("said");
    });
  }
}

whenShown(".counting", (root) => new Counting(root));
