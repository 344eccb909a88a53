// Pages change in place, so a page's own script runs only once. This tells it of each new element.

export function whenShown(selector, setUp) {
  const known = new WeakSet();
  const look = () => {
    for (const element of document.querySelectorAll(selector)) {
      if (known.has(element)) continue;
      known.add(element);
      setUp(element);
    }
  };
  document.addEventListener("repainted", look);
  look();
}

export const announce = () => document.dispatchEvent(new Event("repainted"));
