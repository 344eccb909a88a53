// Share the result: the page's picture as a PNG, through the share sheet or else as a download.

import { download, saveFile } from "../../static/page/transport.js";

const NAME = "kingdomino.png";
const SCALE = 1.5;
// The second tap of a double tap must not make a second file.
const DOUBLE_TAP_MS = 800;
let isBusy = false;

async function asPng(address) {
  const picture = Object.assign(new Image(), { src: address });
  await picture.decode();
  const size = { width: picture.width * SCALE, height: picture.height * SCALE };
  const canvas = Object.assign(document.createElement("canvas"), size);
  canvas.getContext("2d").drawImage(picture, 0, 0, canvas.width, canvas.height);
  const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
  if (!blob) throw new Error("The canvas gave no picture.");
  return new File([blob], NAME, { type: blob.type });
}

async function offer(file) {
  // Only the file goes: the page's address would let its reader change the game.
  const shared = { files: [file] };
  try {
    if (navigator.canShare?.(shared)) return await navigator.share(shared);
  } catch (error) {
    if (error.name === "AbortError") return;
  }
  saveFile(file, NAME);
}

async function share(link) {
  isBusy = true;
  try {
    await offer(await asPng(document.getElementById("result-picture").src));
  } catch {
    await download(link.href);
  } finally {
    setTimeout(() => (isBusy = false), DOUBLE_TAP_MS);
  }
}

document.addEventListener(
  "click",
  (event) => {
    const link = event.target.closest?.("#share");
    if (!link || event.defaultPrevented) return;
    event.preventDefault();
    if (!isBusy) share(link);
  },
  { capture: true },
);
