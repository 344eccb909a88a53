// A card for each photo that was cancelled or refused. It stays until sent, or discarded by hand.

import { steadily } from "./finger.js";
import { dropPhotos } from "./outbox.js";
import { filesOf } from "./taps.js";
import { saveFile } from "./transport.js";

const list = document.getElementById("unsent");

export function showUnsent(tap, send) {
  const card = document.getElementById("unsent-photo").content.firstElementChild.cloneNode(true);
  const [picture, files] = [card.querySelector("img"), filesOf(tap)];
  picture.onerror = () => picture.remove();
  picture.src = URL.createObjectURL(files[0]);
  if (tap.reason) card.querySelector("small").textContent = tap.reason;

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
    scrollTo(0, 0);
  }, { anchored: false });
}
