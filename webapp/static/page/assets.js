// Each page's own stylesheets and scripts, when the document stays and the pages change.

const STYLES = "head > link[rel=stylesheet]";
const SCRIPTS = "head > script[type=module][src]";
const OFF = "not all";

const addressOf = (element) => element.href ?? element.src;
const addressesIn = (page, selector) => [...page.querySelectorAll(selector)].map(addressOf);
const loaded = new Set(addressesIn(document, `${STYLES}, ${SCRIPTS}`));
let failures = 0;

/** Fetches what a page needs, so that it can then be shown in one go. */
export async function loadAssets(page) {
  // A browser remembers that a module failed, so the next try needs another address.
  const fresh = (address) => (failures ? `${address}?try=${failures}` : address);
  await Promise.all([
    ...addressesIn(page, STYLES).map((href) => load(href, "link", { rel: "stylesheet", media: OFF, href })),
    ...addressesIn(page, SCRIPTS).map((src) => load(src, "script", { type: "module", src: fresh(src) })),
  ]);
}

export function switchStyles(page) {
  const wanted = addressesIn(page, STYLES);
  for (const link of document.querySelectorAll(STYLES)) {
    const media = wanted.includes(link.href) ? "" : OFF;
    if (link.media !== media) link.media = media;
  }
}

function load(address, tag, properties) {
  if (loaded.has(address)) return null;
  return new Promise((resolve, reject) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.onload = () => resolve(loaded.add(address));
    element.onerror = () => {
      failures += 1;
      element.remove();
      reject(new Error(`${address} did not load.`));
    };
    document.head.append(element);
  });
}
