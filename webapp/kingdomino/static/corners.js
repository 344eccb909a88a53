// Four marks on a photo, placed by tapping, by dragging or with the arrow keys.

const form = document.getElementById("corners");
const area = form.querySelector(".marking");
const marks = [...area.querySelectorAll(".mark")].map((button, index) => ({
  button,
  x: form.elements.x[index],
  y: form.elements.y[index],
}));
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

const at = (mark) => [mark.x.valueAsNumber, mark.y.valueAsNumber];
const within = (percent) => Math.min(100, Math.max(0, percent)).toFixed(1);
const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

function draw() {
  const points = marks.map(at);
  marks.forEach(({ button }, index) => {
    [button.style.left, button.style.top] = points[index].map((percent) => `${percent}%`);
  });
  const middle = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / 4);
  const angle = ([x, y]) => Math.atan2(y - middle[1], x - middle[0]);
  points.sort((one, other) => angle(one) - angle(other));
  area.querySelector("polygon").setAttribute("points", points.join(" "));
}

function move(mark, [x, y]) {
  mark.x.value = within(x);
  mark.y.value = within(y);
  draw();
}

function pointer(event) {
  const box = area.getBoundingClientRect();
  return [((event.clientX - box.left) / box.width) * 100, ((event.clientY - box.top) / box.height) * 100];
}

// Taps place the marks one after another, so that four taps mark even a small kingdom.
const unplaced = new Set(marks);

area.addEventListener("click", (event) => {
  if (event.target.matches(".mark")) return;
  const point = pointer(event);
  const candidates = unplaced.size ? [...unplaced] : [...marks];
  const [nearest] = candidates.sort((one, other) => distance(at(one), point) - distance(at(other), point));
  unplaced.delete(nearest);
  move(nearest, point);
});

for (const mark of marks) {
  // The mark keeps its distance from the finger, so that it need not hide under it.
  let grip = [0, 0];
  mark.button.addEventListener("pointerdown", (event) => {
    const [x, y] = pointer(event);
    grip = [at(mark)[0] - x, at(mark)[1] - y];
    unplaced.delete(mark);
    mark.button.setPointerCapture(event.pointerId);
  });
  mark.button.addEventListener("pointermove", (event) => {
    const [x, y] = pointer(event);
    if (mark.button.hasPointerCapture(event.pointerId)) move(mark, [x + grip[0], y + grip[1]]);
  });
  mark.button.addEventListener("keydown", (event) => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const step = event.shiftKey ? 5 : 0.5;
    move(mark, at(mark).map((percent, axis) => percent + step * ARROWS[event.key][axis]));
  });
}

draw();
