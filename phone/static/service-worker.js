// Keeps the site in the browser's cache. Above this, the build puts RELEASE, which lists its packs,
// and the xz-decompress library.
//
// A release is installed only when every pack has arrived with the right checksum. It then waits
// for the next launch, so that no open page ever mixes two releases.

const ROOT = new URL(registration.scope);
const CACHE_PREFIX = `kingdomino ${ROOT.pathname} `;
const STALL_MS = 30_000;
const TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
  webmanifest: "application/manifest+json",
};

const packOf = new Map(RELEASE.packs.flatMap((pack) => pack.files.map(([name]) => [name, pack])));
const cacheOf = (pack) => CACHE_PREFIX + pack.path;
const cached = (name) => caches.match(ROOT + name, { cacheName: cacheOf(packOf.get(name)) });

async function pages() {
  const all = await clients.matchAll({ type: "window", includeUncontrolled: true });
  return all.filter((page) => page.url.startsWith(ROOT));
}

const tell = async (news) => (await pages()).forEach((page) => page.postMessage(news));

async function downloaded(pack, onBytes) {
  const stop = new AbortController();
  let timer = setTimeout(() => stop.abort(), STALL_MS);
  const response = await fetch(ROOT + pack.path, { cache: "no-store", signal: stop.signal });
  const chunks = [];
  for (const reader = response.body.getReader(); ; ) {
    const { done, value } = await reader.read();
    clearTimeout(timer);
    if (done) break;
    timer = setTimeout(() => stop.abort(), STALL_MS);
    chunks.push(value);
    onBytes(value.length);
  }
  const packed = new Blob(chunks);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await packed.arrayBuffer()));
  const checksum = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  if (checksum !== pack.sha256) throw new Error(`${pack.path} did not arrive whole.`);
  return new Response(new self["xz-decompress"].XzReadableStream(packed.stream())).arrayBuffer();
}

async function store(pack, onBytes = () => {}) {
  const content = await downloaded(pack, onBytes);
  const cache = await caches.open(cacheOf(pack));
  let at = 0;
  for (const [name, length] of pack.files) {
    const headers = { "Content-Type": TYPES[name.split(".").at(-1)] ?? "application/octet-stream" };
    await cache.put(ROOT + name, new Response(new Uint8Array(content, at, length), { headers }));
    at += length;
  }
}

async function install() {
  const total = RELEASE.packs.reduce((sum, pack) => sum + pack.length, 0);
  let [received, told] = [0, 0];
  const count = (bytes) => {
    received += bytes;
    if (received - told < total / 100) return;
    told = received;
    tell({ share: received / total });
  };
  try {
    for (const pack of RELEASE.packs) {
      // Its last file is stored last.
      if (await cached(pack.files.at(-1)[0])) count(pack.length);
      else await store(pack, count);
    }
  } catch (error) {
    await tell({ fault: error.name === "QuotaExceededError" ? "full" : "interrupted" });
    throw error;
  }
}

async function dropOtherReleases() {
  if (registration.installing || registration.waiting) return;
  const needed = RELEASE.packs.map(cacheOf);
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && !needed.includes(name)) await caches.delete(name);
  }
}

async function file(name) {
  const found = await cached(name);
  if (found) return found;
  await store(packOf.get(name)); // The browser has cleared it to make room.
  return cached(name);
}

// Every address but the front page's starts as an empty frame, which Python then fills.
async function page(name) {
  const spoken = navigator.languages.map((tag) => tag.toLowerCase().split(/[-_]/)[0]);
  const index = RELEASE.languages.indexOf(spoken.find((tag) => RELEASE.languages.includes(tag)));
  const suffix = index > 0 ? `.${RELEASE.languages[index]}.html` : ".html";
  const drawn = await file((/^(index.*\.html)?$/.test(name) ? "index" : "starting") + suffix);
  return new Response((await drawn.text()).replaceAll('="./', `="${ROOT.pathname}`), drawn);
}

async function reply(question) {
  if (question === "claim") {
    await clients.claim();
    return RELEASE.version;
  }
  const isAlone = (await pages()).length <= 1;
  if (isAlone) skipWaiting();
  return isAlone;
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(dropOtherReleases()));
addEventListener("message", (event) =>
  event.waitUntil(reply(event.data).then((answer) => event.ports[0].postMessage(answer))),
);
addEventListener("fetch", (event) => {
  const { url, mode, method } = event.request;
  if (method !== "GET" || !url.startsWith(ROOT)) return;
  const name = new URL(url).pathname.slice(ROOT.pathname.length);
  // Another site may lie below this one, as on GitHub Pages, so only the app's own paths are taken.
  const isPage = mode === "navigate" && RELEASE.paths.includes(name.replace(/^index.*\.html$/, "").split("/")[0]);
  if (isPage) event.respondWith(page(name));
  else if (packOf.has(name)) event.respondWith(file(name));
});
