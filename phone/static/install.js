// Gets the whole site into the browser's cache, and takes an update before anything is edited.

import { chooserClosed } from "../static/page/chooser.js";
import { allKept } from "../static/page/outbox.js";
import { showStatus, statusText } from "./status.js";

const ROOT = new URL("..", import.meta.url);
const RETRY_MS = 3000;
const QUIET_MS = 600;
const workers = navigator.serviceWorker;

const once = (target, type) => new Promise((done) => target.addEventListener(type, done, { once: true }));
const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const never = new Promise(() => {});

function refuse(state) {
  showStatus(state);
  throw Object.assign(new Error(state), { notice: statusText(state) });
}

function ask(worker, question) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(question, [port2]);
  return new Promise((done) => (port1.onmessage = ({ data }) => done(data)));
}

// Each try keeps the packs that have arrived, so an interrupted download goes on from there.
async function download() {
  let fault;
  showStatus("downloading", 0);
  workers.onmessage = ({ data }) => {
    if (data.fault) fault = data.fault;
    else if (!workers.controller) showStatus("downloading", data.share);
  };
  for (;;) {
    fault = "interrupted";
    const registration = await workers.register(new URL("service-worker.js", ROOT)).catch((error) => {
      if (error.name === "SecurityError" || error.name === "NotSupportedError") refuse("storage");
    });
    const worker = registration?.active ?? registration?.waiting ?? registration?.installing;
    while (worker && !["activated", "redundant"].includes(worker.state)) await once(worker, "statechange");
    if (worker?.state === "activated") return worker;
    showStatus(fault);
    await pause(RETRY_MS);
  }
}

// Chromium puts a takeover off for half a minute if the page fetches anything just then.
async function quiet() {
  if (document.readyState !== "complete") await once(window, "load");
  const fetches = () => performance.getEntriesByType("resource").length;
  for (let seen = -1; seen !== fetches(); ) {
    seen = fetches();
    await pause(QUIET_MS);
  }
}

const isOurs = (worker) => worker?.scriptURL === new URL("service-worker.js", ROOT).href;

// A photo outlasts a reload only once it has been chosen and kept.
async function reload() {
  await chooserClosed();
  await allKept();
  location.reload();
  await never;
}

async function install() {
  if (globalThis.IS_CUT) await never; // host/cut.js reloads the page.
  if (globalThis.UNFIT) refuse(globalThis.UNFIT);
  if (isOurs(workers.controller)) {
    showStatus("offline");
    const { waiting } = await workers.getRegistration();
    if (!waiting) return;
    await quiet();
    if (globalThis.IS_IN_USE) return; // The update can wait for another launch.
    const changed = once(workers, "controllerchange");
    if (!(await ask(waiting, "take over"))) return;
    await changed;
  } else {
    const version = await ask(await download(), "claim");
    while (!isOurs(workers.controller)) await once(workers, "controllerchange");
    if (version === RELEASE.version) return showStatus("offline");
  }
  await reload();
}

export const installed = install();
