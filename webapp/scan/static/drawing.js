// Shows what the app has found: outlines over the picture, and a row of totals under it.

const SVG = "http://www.w3.org/2000/svg";

const label = ({ total, sure }) => `${total} ${sure ? "✓" : "?"}`;

function added(parent, tag) {
  return parent.appendChild(document.createElementNS(SVG, tag));
}

/** `frame` has the picture's width and height. */
export function drawOutlines(svg, kingdoms, frame) {
  const unit = Math.min(frame.width, frame.height) / 100;
  const [width, height] = [frame.width / unit, frame.height / unit];
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const group of svg.children) group.classList.add("gone");
  for (const kingdom of kingdoms.filter(({ outline }) => outline)) {
    let group = svg.querySelector(`[data-number="${kingdom.number}"]`);
    if (!group) {
      group = added(svg, "g");
      group.dataset.number = kingdom.number;
      for (const tag of ["path", "text"]) added(group, tag);
    }
    const points = kingdom.outline.map(([x, y]) => [x * width, y * height]);
    const middle = [0, 1].map((axis) => points.reduce((sum, point) => sum + point[axis], 0) / points.length);
    const [path, text] = group.children;
    group.setAttribute("class", kingdom.sure ? "sure" : "");
    path.setAttribute("d", `M${points.join("L")}Z`);
    text.style.transform = `translate(${middle[0]}px, ${middle[1]}px)`;
    text.textContent = label(kingdom);
  }
}

export function listKingdoms(list, kingdoms) {
  const shown = JSON.stringify(kingdoms.map(({ text }) => text));
  if (list.dataset.shown === shown) return;
  list.dataset.shown = shown;
  list.replaceChildren();
  for (const kingdom of kingdoms) {
    const item = list.appendChild(document.createElement("li"));
    item.className = `${kingdom.colour ?? ""} ${kingdom.sure ? "sure" : ""}`;
    item.ariaLabel = kingdom.text;
    added(added(item, "svg"), "use").setAttribute("href", "#castle");
    item.append(label(kingdom));
  }
}
