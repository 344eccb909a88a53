// A tap on a territory or on its row lights both. While "Mend" is open, a tap changes the square.

const SIDE = 48;

const kingdom = () => document.getElementById("kingdom");
const listed = (row) => row.dataset.lights.split(" ").filter(Boolean);

/** Lights these territories of a picture, by their numbers, and shades the others. */
function light(picture, numbers) {
  picture.classList.toggle("lighting", numbers.length > 0);
  for (const part of picture.querySelectorAll("[data-territory]")) {
    part.classList.toggle("lit", numbers.includes(part.dataset.territory));
  }
}

function choose(numbers) {
  const picture = kingdom().querySelector(".territories");
  if (!picture) return;
  const lit = [...picture.querySelectorAll(".ring.lit")].map((ring) => ring.dataset.territory);
  const chosen = String(lit) === String(numbers) ? [] : numbers;
  light(picture, chosen);
  for (const row of kingdom().querySelectorAll("[data-lights]")) {
    row.setAttribute("aria-pressed", listed(row).some((number) => chosen.includes(number)));
  }
}

function territoriesAt(place) {
  const indexOf = (element, kind) => [...element.parentNode.querySelectorAll(kind)].indexOf(element);
  const [x, y] = [indexOf(place, ".place"), indexOf(place.parentNode, ".board-row")].map((index) => index * SIDE);
  const shades = [...kingdom().querySelectorAll(".shade")];
  return shades.filter((shade) => shade.getAttribute("d").includes(`M${x} ${y}h`)).map((shade) => shade.dataset.territory);
}

document.addEventListener("click", (event) => {
  const row = event.target.closest?.("#kingdom [data-lights]");
  if (row) {
    choose(listed(row));
    return kingdom().querySelector(".squares").scrollIntoView({ block: "nearest" });
  }
  const place = event.target.closest?.("#kingdom .squares:not(.entering) .place:not(.doubtful, .faulty)");
  // A keyboard lights a territory by its row, so its Enter on a square always means to change it.
  if (!place || !event.detail || document.getElementById("tools").open) return;
  event.preventDefault();
  choose(territoriesAt(place));
});

// Mending compares the table with what was read, so it starts from the drawing.
document.addEventListener("toggle", ({ target }) => {
  if (target.id !== "tools") return;
  choose([]);
  const picture = kingdom().querySelector(".with-photo") && kingdom().querySelector(`[name=picture][value=${target.open ? "drawing" : "photo"}]`);
  if (picture) picture.checked = true;
}, true);

document.addEventListener("repainted", () => {
  const tools = document.querySelector("#tools[data-wanted]");
  if (tools) tools.open = true;
});
