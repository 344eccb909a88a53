// Counts a finished game up, terrain by terrain, once in each browser. The page underneath already
// shows the result, so skipping this, or asking for reduced motion, loses nothing.

const COUNTING_MS = 2600;
const CROWNING_MS = 1100;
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
  const rows = [...dialog.querySelectorAll("li")];
  const labels = [...dialog.querySelectorAll("[data-step]")];
  const steps = labels.map((label) => label.dataset.step.split(" ").map(Number));
  const longest = Math.max(1, ...rows.map((_, row) => sum(steps.map((points) => Math.max(points[row], 0)))));
  const started = performance.now();

  function draw(now) {
    if (!dialog.open) return;
    const progress = (Math.max(now - started, 0) / COUNTING_MS) * steps.length;
    const earned = rows.map((_, row) => steps.map((points, step) => points[row] * eased(progress - step)));
    const isOver = progress >= steps.length;
    labels.forEach((label, step) => (label.hidden = step !== Math.floor(progress)));
    rows.forEach((row, index) => {
      row.querySelector("b").textContent = isOver ? row.dataset.total : Math.round(sum(earned[index]));
      row.querySelectorAll("i").forEach((bar, step) => {
        bar.style.width = `${(100 * Math.max(earned[index][step], 0)) / longest}%`;
      });
    });
    arrange(rows, isOver ? rows.map((row) => -row.dataset.rank) : earned.map(sum));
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

/** Slides the rows into the order of their scores, highest first. */
function arrange(rows, scores) {
  const order = rows.map((_, index) => index).sort((one, other) => scores[other] - scores[one]);
  order.forEach((index, place) => (rows[index].style.translate = `0 ${100 * (place - index)}%`));
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const eased = (share) => 1 - (1 - Math.min(Math.max(share, 0), 1)) ** 3;

for (const type of ["repainted", "visibilitychange"]) document.addEventListener(type, countIfDue);
countIfDue();
