// Sends forms and follows links without reloading, and keeps an open game up to date.
// The server draws every page and counts every point.

import { morph } from "./morph.js";
import { shrink } from "./shrink.js";

const POLL_MS = 1500;
const NOTICE_MS = 9000;
const UPLOAD_ATTEMPTS = 5;

const main = document.querySelector("main");
const sheetHolder = document.getElementById("sheet");
const notices = document.getElementById("notices");
const progress = document.getElementById("progress");

let queue = Promise.resolve();
let pending = 0;
let typing = false;
let opener = null;

// One exchange at a time, so that an old answer never paints over a newer one.
function inTurn(exchange) {
  pending += 1;
  main.setAttribute("aria-busy", "true");
  queue = queue
    .then(exchange)
    .catch(() => notify(notices.dataset.offline))
    .finally(() => {
      pending -= 1;
      if (!pending) main.removeAttribute("aria-busy");
    });
}

function notify(text) {
  if ([...notices.children].some((notice) => notice.textContent === text)) return;
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: text });
  notices.append(notice);
  setTimeout(() => notice.remove(), NOTICE_MS);
}

const parse = (html) => new DOMParser().parseFromString(html, "text/html");
const openSheet = () => sheetHolder.querySelector("dialog");

// A modal dialog covers everything outside it, so the notices move in while one is open.
function placeNotices() {
  const sheet = openSheet();
  if (sheet && !sheet.contains(notices)) sheet.append(notices);
  if (!sheet && notices.parentNode !== document.body) main.before(notices);
}

function raiseSheet() {
  const sheet = openSheet();
  if (sheet) {
    sheet.removeAttribute("open");
    sheet.classList.add("rising");
    sheet.showModal();
    if (!sheet.querySelector("[autofocus]")) sheet.focus();
    sheet.addEventListener("cancel", closeSheet);
  }
  placeNotices();
}

function dropSheet() {
  if (!openSheet()) return;
  openSheet().close();
  sheetHolder.replaceChildren();
  placeNotices();
  if (opener?.isConnected) opener.focus({ preventScroll: true });
}

function closeSheet() {
  history.replaceState(null, "", openSheet().querySelector("[data-close]").href);
  dropSheet();
  typing = false;
}

function paint(page) {
  document.title = page.title;
  const fresh = page.querySelector("main");
  fresh.setAttribute("aria-busy", "true");
  morph(main, fresh);
  const sheet = page.querySelector("#sheet dialog");
  if (sheet && openSheet()) {
    morph(openSheet().firstElementChild, sheet.firstElementChild);
    if (!openSheet().contains(document.activeElement)) openSheet().focus();
  } else if (sheet) {
    sheetHolder.replaceChildren(sheet);
    raiseSheet();
  } else {
    dropSheet();
  }
  for (const notice of page.querySelectorAll("#notices .notice")) notify(notice.textContent);
  typing = false;
  document.dispatchEvent(new Event("repainted"));
}

async function visit(address) {
  const url = new URL(address, location.href);
  if (url.pathname !== location.pathname) return location.assign(url);
  const response = await fetch(url);
  paint(parse(await response.text()));
  history.replaceState(null, "", url);
  if (url.hash) document.getElementById(url.hash.slice(1))?.scrollIntoView({ block: "start" });
}

const refresh = () => visit(location.pathname + location.search);

// XMLHttpRequest, because fetch cannot report how much has been sent.
function post(url, body, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url);
    request.setRequestHeader("X-In-Place", "1");
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onload = () => resolve(request);
    request.onerror = request.onabort = reject;
    request.send(body);
  });
}

async function follow(answer) {
  const target = answer.getResponseHeader("Location");
  if (target) return visit(target);
  const page = parse(answer.responseText);
  const refusal = page.getElementById("refusal");
  if (!refusal && page.querySelector("main")) return paint(page);
  if (answer.status === 409) await refresh();
  notify(refusal?.textContent ?? answer.responseText);
}

function showProgress(stage, share) {
  const bar = progress.querySelector("progress");
  const text = progress.querySelector("p");
  if (text.textContent !== progress.dataset[stage]) text.textContent = progress.dataset[stage];
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
  if (!progress.open) progress.showModal();
}

async function upload(url, fields) {
  try {
    showProgress("preparing");
    const body = new FormData();
    for (const [name, value] of fields) {
      if (!(value instanceof File)) body.append(name, value);
      else if (value.name) body.append(name, await shrink(value));
    }
    // A photo from the camera is kept nowhere else, so a busy server is asked again.
    for (let attempt = 1; ; attempt += 1) {
      const answer = await post(url, body, (share) =>
        share < 1 ? showProgress("sending", share) : showProgress("reading"),
      );
      if (answer.status !== 503 || attempt === UPLOAD_ATTEMPTS) return answer;
      await new Promise((done) => setTimeout(done, 1000 * answer.getResponseHeader("Retry-After")));
    }
  } finally {
    progress.close();
  }
}

function send(form, submitter) {
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action") ?? location.href;
  const fields = new FormData(form);
  if (submitter?.name) fields.append(submitter.name, submitter.value);
  for (const input of form.querySelectorAll("input[type=file]")) input.value = "";
  if (form.dataset.sending) return; // A double tap.
  form.dataset.sending = "yes";
  inTurn(async () => {
    try {
      notices.replaceChildren();
      await follow(await ("upload" in form.dataset ? upload(url, fields) : post(url, fields)));
    } finally {
      delete form.dataset.sending;
    }
  });
}

// While someone chooses or types, the page keeps what they saw, and so the server can tell
// them if it has changed under them.
const occupied = () => pending || typing || openSheet()?.querySelector("form");

async function poll() {
  const { revision, revisionUrl } = main.dataset;
  if (revisionUrl && !document.hidden && !occupied()) {
    try {
      const response = await fetch(revisionUrl);
      const changed = response.ok ? (await response.text()) !== revision : response.status === 404;
      if (changed && !occupied()) inTurn(refresh);
    } catch {
      // The server may be restarting. The next round asks again.
    }
  }
  setTimeout(poll, POLL_MS);
}

document.addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  event.preventDefault();
  send(event.target, event.submitter);
});

document.addEventListener("change", ({ target }) => {
  const chosen = target.matches("[data-upload] input[type=file]") && target.files.length;
  if (chosen || target.matches("[data-send-on-change]")) send(target.form);
});

document.addEventListener("input", ({ target }) => {
  typing ||= target.matches("textarea, input:not([type=file], [data-send-on-change])");
});

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[data-in-place]");
  if (target.matches(".notice")) {
    target.remove();
  } else if (target === openSheet() || target.closest("[data-close]")) {
    event.preventDefault();
    closeSheet();
  } else if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) {
    event.preventDefault();
    if (!sheetHolder.contains(link)) opener = link;
    const address = link.getAttribute("href");
    inTurn(() => visit(address));
  }
});

progress.addEventListener("cancel", (event) => event.preventDefault());
for (const notice of notices.children) setTimeout(() => notice.remove(), NOTICE_MS);
raiseSheet();
setTimeout(poll, POLL_MS);
