// A picture that is pasted or dropped goes where one from the photo picker would.

import { openSheet } from "./sheet.js";

const PICKER = "[data-upload] input[type=file]:not([capture])";

const picker = () => openSheet()?.querySelector(PICKER) ?? document.querySelector(`main ${PICKER}`);

function take(event, { files }) {
  const input = picker();
  if (!files?.length || !input) return;
  event.preventDefault();
  const chosen = new DataTransfer();
  for (const file of [...files].slice(0, input.multiple ? undefined : 1)) chosen.items.add(file);
  input.files = chosen.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
}

addEventListener("paste", (event) => take(event, event.clipboardData));
addEventListener("drop", (event) => take(event, event.dataTransfer));
// Without this the browser would leave the page to show the file.
addEventListener("dragover", (event) => picker() && event.dataTransfer.types.includes("Files") && event.preventDefault());
