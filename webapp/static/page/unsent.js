// A card for each photo that was cancelled or refused. It stays until sent, or discarded by hand.

import { steadily } from "./finger.js";
import { dropPhotos } from "./outbox.js";
import { filesOf } from "./taps.js";
import { saveFile } from "./transport.js";

const list = document.getElementById("unsent");

// The cards show on every page, so one that belongs to another game has to say so.
function linkToOtherPages() {
  for (const link of list.querySelectorAll("a")) link.hidden = link.pathname === location.pathname;
}
document.addEventListener("repainted", linkToOtherPages);

export function showUnsent(tap, send) {
  const card = document.getElementById("unsent-photo").content.firstElementChild.cloneNode(true);
  const [picture, files] = [card.querySelector("img"), filesOf(tap)];
  picture.onerror = () => picture.remove();
  picture.src = URL.createObjectURL(files[0]);
  if (tap.reason) card.querySelector("small").textContent = tap.reason;
  const when = new Date(tap.taken).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
  card.querySelector("[data-subject]").textContent = [tap.subject, when].filter(Boolean).join(" · ");
  card.querySelector("a").href = tap.page;
  card.querySelector("[data-send]").hidden = Boolean(tap.isTooMuch); // It would be refused again.

  const onTap = (name, action) => card.querySelector(`[data-${name}]`).addEventListener("click", action);
  const remove = () => {
    URL.revokeObjectURL(picture.src);
    steadily(() => card.remove(), { anchored: false });
  };
  onTap("save", () => files.forEach((file) => saveFile(file, file.name)));
  onTap("discard", () => dropPhotos(tap).then(remove));
  onTap("send", () => {
    remove();
    send();
  });
  steadily(() => {
    list.append(card);
    linkToOtherPages();
    scrollTo(0, 0);
  }, { anchored: false });
}
