// Shows what the app has found: outlines over the picture, and a row of totals under it.

const SVG = "http://www.w3.org/2000/svg";

const label = ({ total, sure }) => `${total ?? ""} ${sure ? "✓" : "?"}`.trim();

function added(parent, tag) {
  return parent.appendChild(document.createElementNS(SVG, tag));
}

/** `frame` has the picture's width and height. */
export function drawOutlines(svg, kingdoms, frame) {
  const unit = Math.min(frame.width, frame.height) / 100;
  const [width, height] = [frame.width / unit, frame.height / unit];
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  for (const group of svg.children) group.classList.add("gone");
  for (const kingdom of kingdoms.filter(({ outline, isRemoved }) => outline && !isRemoved)) {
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

/** Each total is a button that removes its kingdom or puts it back, and outlasts every frame. */
export function listKingdoms(list, kingdoms) {
  const numbers = kingdoms.map(({ number }) => String(number));
  for (const item of [...list.children]) if (!numbers.includes(item.dataset.number)) item.remove();
  for (const kingdom of kingdoms) {
    const item = list.querySelector(`[data-number="${kingdom.number}"]`) ?? addedTotal(list, kingdom.number);
    const [castle, total, action] = item.firstElementChild.children;
    item.className = `${kingdom.colour ?? ""} ${kingdom.isRemoved ? "removed" : kingdom.sure ? "sure" : ""}`;
    item.firstElementChild.ariaLabel = `${kingdom.text}. ${kingdom.isRemoved ? list.dataset.putBack : list.dataset.remove}`;
    if (total.textContent !== label(kingdom)) total.textContent = label(kingdom);
    showSymbol(castle, "#castle");
    showSymbol(action, kingdom.isRemoved ? "#i-undo" : "#i-close");
  }
}

function addedTotal(list, number) {
  const item = list.appendChild(document.createElement("li"));
  item.dataset.number = number;
  item.innerHTML = '<button type="button"><svg class="symbol"><use/></svg><span></span><svg class="icon"><use/></svg></button>';
  return item;
}

function showSymbol({ firstElementChild: use }, symbol) {
  if (use.getAttribute("href") !== symbol) use.setAttribute("href", symbol);
}
