// Python's memory as it stands after the imports that need no compiled library. Starting from it skips them.
//
// It is kept only once this browser has scored the sample rightly, so it also records that check.

import "./release.js";

const ROOT = new URL("..", import.meta.url);
// The service worker deletes the caches with this prefix when a new release takes over.
const CACHE = `kingdomino ${ROOT.pathname} snapshot`;
const madeFor = [RELEASE.build, navigator.userAgent, new Date().getTimezoneOffset()];
const ADDRESS = `${ROOT}runtime/snapshot?${encodeURIComponent(madeFor)}`;
// It takes about 30 MB, which the games must never miss.
const AMPLE_BYTES = 300_000_000;

export const storedSnapshot = () =>
  caches.match(ADDRESS, { cacheName: CACHE }).then((found) => found?.arrayBuffer(), () => {});

export const dropSnapshot = () => caches.delete(CACHE).catch(() => {});

export async function keepSnapshot(bytes) {
  try {
    const { quota, usage } = await navigator.storage.estimate();
    await dropSnapshot();
    if (quota - usage > AMPLE_BYTES) await (await caches.open(CACHE)).put(ADDRESS, new Response(bytes));
  } catch {
    // The next launch is then as slow as this one.
  }
}
