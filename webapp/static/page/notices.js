// Short messages at the top of the screen.

const NOTICE_MS = 9000;
const READ_MS = 3000;

const notices = document.getElementById("notices");
const noAnswer = document.getElementById("no-answer");
const shown = () => [...notices.querySelectorAll(".notice")];
const since = new WeakMap();

/** The script's own sentences, which base.html has translated. */
export const sentences = notices.dataset;

export function notify(text) {
  shown().find((notice) => notice.textContent === text)?.remove();
  const notice = Object.assign(document.createElement("p"), { className: "notice", textContent: text });
  notices.append(notice);
  expire(notice);
}

export function passOnNotices(page) {
  for (const notice of page.querySelectorAll("#notices .notice")) notify(notice.textContent);
}

/** A quick next tap must not sweep away what there was no time to read. */
export function clearReadNotices() {
  for (const notice of shown()) if (performance.now() - since.get(notice) > READ_MS) notice.remove();
}

export function showNoAnswer(isShown) {
  noAnswer.hidden = !isShown;
}

/** A modal dialog covers everything outside it, so the notices move in while one is open. */
export function placeNotices(dialog) {
  if (dialog) dialog.append(notices);
  else document.querySelector("main").before(notices);
}

function expire(notice) {
  since.set(notice, performance.now());
  notice.addEventListener("click", () => notice.remove());
  setTimeout(() => notice.remove(), NOTICE_MS);
}

shown().forEach(expire);
