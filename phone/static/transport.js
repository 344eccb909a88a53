// Takes the place of the network: the page's requests go to Python, in a worker.

import { installed } from "./install.js";
import { showStatus, statusText, waitingText } from "./status.js";

const waiting = new Map();
let worker = null;
let lastId = 0;
let hasWorked = false;
let isInstalled = false;
// A worker reads this as `self.name`. After the storage has been full, it keeps no snapshot.
let name = "";

function fail(fault) {
  worker?.terminate();
  worker = null;
  if (fault === "full") name = "full";
  // Safari drops its link to the storage in the background. Every request is safe to repeat.
  const isWorthRepeating = fault === "storage" && hasWorked;
  hasWorked = false;
  if (isWorthRepeating) return waiting.forEach(({ message }) => started().postMessage(message));
  showStatus(fault);
  const notice = statusText(fault);
  for (const { reject } of waiting.values()) reject(Object.assign(new Error(notice), { notice }));
  waiting.clear();
}

function receive({ data: { ready, fault, id, status, headers, body } }) {
  if (fault) return fail(fault);
  if (ready) {
    performance.mark("ready to score");
    return showStatus("offline");
  }
  hasWorked = true;
  const answered = new Headers(headers);
  waiting.get(id)?.resolve({ status, headers: answered, body: new Blob([body], { type: answered.get("Content-Type") }) });
  waiting.delete(id);
}

function started() {
  worker ??= Object.assign(new Worker(new URL("worker.js", import.meta.url), { type: "module", name }), {
    onmessage: receive,
    onerror: () => fail("broken"),
  });
  return worker;
}

// Asked for once there is something to keep, since Firefox puts it to the player.
let hasAskedToPersist = false;

function keepStorage() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

// Until the download has finished, a photo is only waiting, and its dialog says so.
async function downloaded(onProgress) {
  if (isInstalled) return;
  const tell = () => onProgress?.(document.querySelector("#phone-status progress").value, waitingText());
  tell();
  addEventListener("status", tell);
  await installed.finally(() => removeEventListener("status", tell));
}

// `frame` is an ImageBitmap, which reaches Python as the form's photo without being encoded.
export function request({ method = "GET", url, headers, body, frame, signal, onProgress }) {
  if (method === "POST") keepStorage();
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    downloaded(onProgress && ((...news) => signal?.aborted || onProgress(...news))).then(() => {
      if (signal?.aborted) return reject(signal.reason);
      onProgress?.(1);
      const id = (lastId += 1);
      const languages = { "Accept-Language": navigator.languages.join() };
      const message = { id, method, url, fields: body && [...body], headers: { ...languages, ...headers } };
      waiting.set(id, { message, resolve, reject });
      started().postMessage({ ...message, frame }, frame ? [frame] : []);
    }, reject);
  });
}

installed.then(() => {
  isInstalled = true;
  started();
}, () => {});
