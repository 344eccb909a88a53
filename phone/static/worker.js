// The page's own worker, in which the server's Python answers one request at a time.

import { decodePhoto, liveFrame, refused } from "./photos.js";
import { readCanvas, resize, warp } from "./pixels.js";
import { startNetworks, startPython } from "./python.js";
import { dropSnapshot, keepSnapshot } from "./snapshot.js";
import { StoredFile, mount } from "./storage.js";

const ROOT = new URL("..", import.meta.url);
const DATA = "/data";
const FRAME_TICKET = "photo:frame";
const IDLE_MS = 400;
const SAMPLE_TOTAL = 21;

const games = new StoredFile(`kingdomino games ${ROOT.pathname}`);
// Those of the request in hand, by their tickets.
const photos = new Map();
let python, newSnapshot, networks, host, limits, isOutOfMemory;

// Hands a function NumPy's arrays as { data, shape }, without copying them.
const withArrays = (work) => (...given) => {
  const opened = given.map((value) => value.getBuffer?.() ?? value);
  try {
    return work(...opened);
  } finally {
    opened.forEach((value, index) => value === given[index] || value.release());
  }
};

const browser = {
  photo: (ticket) => photos.get(ticket),
  outOfMemory: () => (isOutOfMemory = true),
  readCanvas: withArrays(readCanvas),
  resize: withArrays(resize),
  warp: withArrays(warp),
  runNetwork: withArrays((name, { data, shape }) => networks.run(name, data, shape)),
};

async function start() {
  [{ python, newSnapshot }, networks] = await Promise.all([startPython(), startNetworks()]);
  const app = python.pyimport("phone.host.app");
  limits = app.PHOTO_LIMITS.toJs({ dict_converter: Object.fromEntries });
  python.FS.mkdir(DATA);
  mount(python, `${DATA}/${app.DATABASE_NAME}`, games);
  host = await games.exclusively(() => app.Host(browser, DATA, ROOT.href));
  postMessage({ ready: true });
}

// A photo stays here, decoded, and Python gets a ticket for it.
async function ticketFor(file) {
  const fits = file.size <= limits.bytes;
  const bytes = new Uint8Array(fits ? await file.arrayBuffer() : 0);
  const [digest, photo] = await Promise.all([
    crypto.subtle.digest("SHA-256", bytes),
    fits ? decodePhoto(bytes, limits) : refused("too_large"),
  ]);
  const ticket = `photo:${new BigUint64Array(digest).join("-")}`;
  photos.get(ticket)?.release();
  photos.set(ticket, photo);
  return new TextEncoder().encode(ticket);
}

// A file becomes its name and bytes. Python encodes the form, since WebKit cannot in a worker.
async function readFiles(fields) {
  const read = [];
  for (const [name, value] of fields ?? []) {
    if (typeof value === "string") read.push([name, value, ""]);
    else read.push([name, await (name === "photo" && value.size ? ticketFor(value) : value.arrayBuffer()), value.name]);
  }
  return read;
}

function ask(...request) {
  const answer = host.answer(...request);
  try {
    if (isOutOfMemory) throw new RangeError("Out of memory");
    return answer.toJs({ dict_converter: Object.fromEntries });
  } finally {
    answer.destroy();
  }
}

async function answer({ method, url, headers, fields, frame }) {
  try {
    const form = await readFiles(fields);
    if (frame) {
      photos.set(FRAME_TICKET, liveFrame(frame));
      form.push(["photo", new TextEncoder().encode(FRAME_TICKET), "frame"]);
    }
    for (;;) {
      const reply = await games.exclusively(() => ask(method, url, { ...headers }, form));
      if (!reply.ticket) return reply;
      photos.set(reply.ticket, await decodePhoto(reply.body, limits));
    }
  } finally {
    for (const photo of photos.values()) photo.release();
    photos.clear();
  }
}

class WrongSum extends Error {}

function faultOf(error) {
  console.error(error);
  if (error instanceof WrongSum) return "miscounts";
  if (error?.name === "QuotaExceededError") return "full";
  if (error?.type === "UnusableDatabase") return "unusable";
  if (error instanceof RangeError || /memory/i.test(error?.message)) return "memory";
  return error instanceof DOMException ? "storage" : "broken";
}

// After a fault Python may be ahead of what is stored, so the page starts a new worker.
let hasFailed = false;
let queue = Promise.resolve();
let asked = 0;
let idle;

function inTurn(work) {
  queue = queue.then(() => hasFailed || work()).catch(async (error) => {
    hasFailed = true;
    const fault = faultOf(error);
    if (fault !== "storage") await dropSnapshot(); // It may be the cause, or take the games' room.
    postMessage({ fault });
  });
}

// The browser compiles hot code as it runs, so a sample is read while the player frames the photo.
// Some browsers compute wrongly, so the first time its total is checked before any photo is read.
async function warmUp() {
  const sample = await (await fetch(new URL("runtime/sample.jpg", ROOT))).blob();
  const fields = [["photo", new File([sample], "sample.jpg")]];
  if (asked && !newSnapshot) return;
  const { body } = await answer({ method: "POST", url: `${ROOT}api/score`, fields });
  const total = JSON.parse(new TextDecoder().decode(body)).kingdoms[0]?.total;
  if (total !== SAMPLE_TOTAL) throw new WrongSum(`The sample scored ${total}.`);
  if (newSnapshot && self.name !== "full") keepSnapshot(newSnapshot);
  newSnapshot = null;
}

onmessage = ({ data: { id, ...request } }) => {
  const isAwaited = !request.headers["X-Can-Wait"]; // What can wait leaves time for the warm-up.
  asked += isAwaited;
  inTurn(async () => {
    const reply = await answer(request);
    postMessage({ id, ...reply }, [reply.body.buffer]);
    asked -= isAwaited;
    clearTimeout(idle);
    idle = setTimeout(() => inTurn(() => asked || games.pack()), IDLE_MS);
  });
};

inTurn(start);
inTurn(warmUp);
