// Shrinks a photo before it is sent. Whatever the browser cannot decode goes as it is.

// A whole table still has well over 35 pixels a square at this size.
const LONG_SIDE = 3000;
const SMALL_ENOUGH = 1_500_000;

export async function shrink(file) {
  if (file.size <= SMALL_ENOUGH) return file;
  try {
    const bitmap = await createImageBitmap(file, { imageOrientation: "from-image" });
    const scale = Math.min(1, LONG_SIDE / Math.max(bitmap.width, bitmap.height));
    const canvas = document.createElement("canvas");
    canvas.width = Math.round(bitmap.width * scale);
    canvas.height = Math.round(bitmap.height * scale);
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
    bitmap.close();
    const blob = faithful(context) && (await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.9)));
    return blob && blob.size < file.size ? new File([blob], file.name, { type: blob.type }) : file;
  } catch {
    return file;
  }
}

function faithful(context) {
  const [right, bottom] = [context.canvas.width - 1, context.canvas.height - 1];
  const pixel = ([x, y]) => context.getImageData(x, y, 1, 1).data;
  const isGrey = (colour) => colour.slice(0, 3).every((channel) => Math.abs(channel - 128) <= 2);
  // A file that was cut short ends clear or flat grey. Shrinking would hide that from the server.
  const corners = [[0, 0], [right, 0], [right, bottom], [0, bottom]].map(pixel);
  if (corners.some((colour) => colour[3] !== 255 || isGrey(colour))) return false;
  // Browsers that resist fingerprinting hand back noise in place of what was drawn.
  context.fillStyle = "rgb(128, 128, 128)";
  context.fillRect(0, 0, 1, 1);
  return isGrey(pixel([0, 0]));
}
