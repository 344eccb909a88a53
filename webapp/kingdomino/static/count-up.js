// Counts a finished game up on its kingdoms, terrain by terrain, once in each browser. The page
// underneath already shows the result, so skipping this, or asking for reduced motion, loses nothing.

const STEP_MS = 750;
const CROWNING_MS = 1500;
const STORAGE_KEY = "kingdomino-counted";
const GAMES_REMEMBERED = 50;

const counted = new Set(readCounted());
const seenUnfinished = new Set();

function readCounted() {
  try {
    return JSON.parse(localStorage.getItem(STORAGE_KEY)) ?? [];
  } catch {
    return [];
  }
}

function remember(game) {
  counted.add(game);
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify([...counted].slice(-GAMES_REMEMBERED)));
  } catch {
    // Storage is off, so a reload counts again.
  }
}

function countIfDue() {
  const template = document.getElementById("count-up");
  if (!template) return;
  const { game, recent } = template.dataset;
  const dialog = template.content.querySelector("dialog");
  if (!dialog) return void seenUnfinished.add(game);
  const isDue = !counted.has(game) && (recent !== undefined || seenUnfinished.has(game));
  // It waits until nobody is typing or choosing.
  if (!isDue || document.hidden || document.querySelector("dialog[open], :is(input:not([type=file]), select):focus")) return;
  remember(game);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) play(document.importNode(dialog, true));
}

/** The dialog lies outside `main`, where no repaint reaches it. */
function play(dialog) {
  const players = [...dialog.querySelectorAll("li")];
  const labels = [...dialog.querySelectorAll("[data-step]")];
  const steps = labels.map((label) => label.dataset.step.split(" ").map(Number));
  const started = performance.now();
  let shown = -1;

  /** Lights this step's territories. Those that have been counted stay bright. */
  function begin(step) {
    shown = step;
    const terrains = labels.map((label) => label.dataset.terrain);
    labels.forEach((label, index) => (label.hidden = index !== step));
    for (const part of dialog.querySelectorAll("[data-terrain]:is(.shade, .ring):not(.crownless)")) {
      const own = terrains.indexOf(part.dataset.terrain);
      part.classList.toggle("lit", part.matches(".shade") ? own <= step : own === step);
    }
    players.forEach((player, index) => {
      const points = steps[step]?.[index];
      player.querySelector("i").replaceWith(Object.assign(document.createElement("i"), { textContent: points ? signed(points) : "" }));
    });
  }

  function draw(now) {
    if (!dialog.open) return;
    const progress = Math.min(Math.max(now - started, 0) / STEP_MS, steps.length);
    const isOver = progress === steps.length;
    if (Math.floor(progress) !== shown) begin(Math.floor(progress));
    players.forEach((player, index) => {
      const earned = steps.reduce((sum, points, step) => sum + points[index] * eased(progress - step), 0);
      player.querySelector("b").textContent = isOver ? player.dataset.total : Math.round(earned);
    });
    if (!isOver) return requestAnimationFrame(draw);
    dialog.querySelector("[data-verdict]").hidden = false;
    dialog.classList.add("crowned");
    setTimeout(() => dialog.close(), CROWNING_MS);
  }

  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  draw(started);
}

const signed = (points) => (points > 0 ? `+${points}` : `−${-points}`);
const eased = (share) => 1 - (1 - Math.min(Math.max(share, 0), 1)) ** 3;

for (const type of ["repainted", "visibilitychange"]) document.addEventListener(type, countIfDue);
countIfDue();
