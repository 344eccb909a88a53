// Where the browser cannot load the app's pictures itself, they come through the transport.

import { isDirect, request } from "./transport.js";

const MOST_KEPT = 10;
const fetched = new Map();

/** Points the pictures of a page that is about to be shown at copies in memory. */
export async function loadPictures(page) {
  if (isDirect) return;
  const inUse = new Set();
  for (const picture of page.querySelectorAll("img[src], image[href]")) {
    const attribute = picture.hasAttribute("src") ? "src" : "href";
    const address = picture.getAttribute(attribute);
    if (/^(data|blob):|\/static\//.test(address)) continue;
    if (!fetched.has(address)) {
      const answer = await request({ url: address });
      if (answer.status !== 200) continue;
      fetched.set(address, URL.createObjectURL(answer.body));
    }
    inUse.add(address);
    picture.setAttribute(attribute, fetched.get(address));
  }
  for (const [address, copy] of fetched) {
    if (fetched.size > MOST_KEPT && !inUse.has(address)) {
      URL.revokeObjectURL(copy);
      fetched.delete(address);
    }
  }
}
