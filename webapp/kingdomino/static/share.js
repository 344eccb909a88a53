// Share the result: the page's picture as a PNG, through the share sheet or else as a download.

import { download, saveFile } from "../../static/page/transport.js";

const NAME = "kingdomino.png";
const SCALE = 1.5;
// The second tap of a double tap must not make a second file.
const DOUBLE_TAP_MS = 800;
let isBusy = false;

const boxOf = ({ x, y, width, height }) => [x, y, width, height].map((length) => length.baseVal?.value ?? length);

async function decoded(image) {
  const picture = Object.assign(new Image(), { src: image.getAttribute("href") });
  await picture.decode();
  return picture;
}

/** Each photo in its window, and then the drawing over them. */
async function asPng(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const canvas = Object.assign(document.createElement("canvas"), { width: width * SCALE, height: height * SCALE });
  const context = Object.assign(canvas.getContext("2d"), { imageSmoothingQuality: "high" });
  context.scale(SCALE, SCALE);
  for (const frame of svg.querySelectorAll("svg")) {
    context.drawImage(await decoded(frame.firstElementChild), ...boxOf(frame.viewBox.baseVal), ...boxOf(frame));
  }
  context.drawImage(await decoded(svg.lastElementChild), 0, 0, width, height);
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
    await offer(await asPng(document.getElementById("result-picture")));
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
