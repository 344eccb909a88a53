// Makes a live element match a fresh copy, keeping focus, scroll, loaded pictures and open panels.

export function morph(live, fresh) {
  if (live.nodeName !== fresh.nodeName || live.id !== fresh.id) {
    live.replaceWith(fresh);
  } else if (live.nodeType !== Node.ELEMENT_NODE) {
    if (live.nodeValue !== fresh.nodeValue) live.nodeValue = fresh.nodeValue;
  } else {
    const { value, checked } = fresh;
    copyAttributes(live, fresh);
    morphChildren(live, fresh);
    if (live.matches("input:not([type=file]), select, textarea")) {
      if (live.value !== value) live.value = value;
      if ("checked" in live) live.checked = checked;
    }
  }
}

function copyAttributes(live, fresh) {
  for (const name of live.getAttributeNames()) {
    if (name !== "open" && !fresh.hasAttribute(name)) live.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (name !== "open" && live.getAttribute(name) !== value) live.setAttribute(name, value);
  }
}

// Children pair up by id where they have one, and otherwise in order.
function morphChildren(live, fresh) {
  const wanted = [...fresh.childNodes];
  const ids = new Set(wanted.map((child) => child.id));
  for (const child of [...live.children]) {
    if (child.id && !ids.has(child.id)) child.remove();
  }
  let next = live.firstChild;
  for (const child of wanted) {
    const match = child.id
      ? [...live.children].find((candidate) => candidate.id === child.id)
      : next?.id ? null : next;
    if (match && match === next) next = next.nextSibling;
    else live.insertBefore(match ?? child, next);
    if (match) morph(match, child);
  }
  while (next) {
    const spare = next;
    next = next.nextSibling;
    spare.remove();
  }
}
