// Four marks on a photo, placed by tapping, by dragging or with the arrow keys. A magnifier shows
// the latest, which the finger would hide.

import { whenShown } from "../../static/page/shown.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOM = 4;
// A finger that moves less than this has tapped, and two taps this close mean one corner.
const SLOP_PX = 8;

const at = (mark) => [mark.x.valueAsNumber, mark.y.valueAsNumber];
const within = (percent) => Math.min(100, Math.max(0, percent)).toFixed(2);
const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
const finger = (event) => [event.clientX, event.clientY];

function clockwise(points) {
  const middle = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / 4);
  const angle = ([x, y]) => Math.atan2(y - middle[1], x - middle[0]);
  return [...points].sort((one, other) => angle(one) - angle(other));
}

whenShown("#corners", (form) => {
  const area = form.querySelector(".marking");
  const magnifier = form.querySelector(".magnifier");
  const marks = [...area.querySelectorAll(".mark")].map((button, index) => ({
    button,
    x: form.elements.x[index],
    y: form.elements.y[index],
    placed: false,
  }));
  let latest = marks[0];
  let press = null;

  function toScreen([x, y]) {
    const box = area.getBoundingClientRect();
    return [box.left + (x * box.width) / 100, box.top + (y * box.height) / 100];
  }

  function toPhoto([x, y]) {
    const box = area.getBoundingClientRect();
    return [((x - box.left) / box.width) * 100, ((y - box.top) / box.height) * 100];
  }

  function draw() {
    for (const mark of marks) {
      [mark.button.style.left, mark.button.style.top] = at(mark).map((percent) => `${percent}%`);
      mark.button.classList.toggle("placed", mark.placed);
    }
    for (const outline of form.querySelectorAll("polygon")) {
      outline.setAttribute("points", clockwise(marks.map(at)).join(" "));
    }
    const shown = [area.clientWidth, area.clientHeight].map((side) => (100 * magnifier.clientWidth) / ZOOM / side);
    const corner = at(latest).map((percent, axis) => percent - shown[axis] / 2);
    if (shown.every(Number.isFinite)) magnifier.firstElementChild.setAttribute("viewBox", [...corner, ...shown].join(" "));
  }

  function move(mark, [x, y]) {
    mark.x.value = within(x);
    mark.y.value = within(y);
    mark.placed = true;
    latest = mark;
    draw();
  }

  // Taps place the marks one after another wherever they lay, so that four mark even a small kingdom.
  function tap(point) {
    const gap = (mark) => distance(toScreen(at(mark)), point);
    const nearestFirst = [...marks].sort((one, other) => gap(one) - gap(other));
    const again = nearestFirst.find((mark) => mark.placed && gap(mark) < SLOP_PX);
    move(again ?? nearestFirst.find((mark) => !mark.placed) ?? nearestFirst[0], toPhoto(point));
  }

  // Pointer events, since a touch's click is shifted onto any button near the finger.
  form.addEventListener("pointerdown", (event) => {
    const magnified = magnifier.contains(event.target);
    if (!event.isPrimary || event.button || !(magnified || area.contains(event.target))) return;
    const mark = magnified ? latest : marks.find(({ button }) => button === event.target);
    press = { mark, magnified, start: finger(event), from: mark && at(mark), dragged: false };
    form.setPointerCapture(event.pointerId);
  });

  // A mark keeps its distance from the finger. In the magnifier, the finger slides the photo.
  form.addEventListener("pointermove", (event) => {
    if (!press || !event.isPrimary) return;
    press.dragged ||= press.magnified || distance(finger(event), press.start) > SLOP_PX;
    if (!press.dragged || !press.mark) return;
    const gain = press.magnified ? -1 / ZOOM : 1;
    const [start, now] = [press.start, finger(event)].map(toPhoto);
    move(press.mark, press.from.map((percent, axis) => percent + gain * (now[axis] - start[axis])));
  });

  form.addEventListener("pointerup", () => {
    if (press && !press.dragged && !press.magnified) tap(press.start);
    press = null;
  });
  form.addEventListener("pointercancel", () => (press = null));

  for (const mark of marks) {
    mark.button.addEventListener("keydown", (event) => {
      if (!(event.key in ARROWS)) return;
      event.preventDefault();
      const step = event.shiftKey ? 5 : 0.5;
      move(mark, at(mark).map((percent, axis) => percent + step * ARROWS[event.key][axis]));
    });
  }

  new ResizeObserver(draw).observe(area);
  draw();
});
