// Browsers differ over a JPEG that stops early: some refuse a whole picture that only lacks its end
// marker, and some fill a cut one with grey. This follows scorer/vision/decode/jpeg.py.

const END = Uint8Array.of(0xff, 0xd9);
const [PROGRESSIVE_FRAME, START_OF_SCAN] = [0xc2, 0xda];
// Any bytes would do. A file with restart markers reads on only after the one it expects.
const FILLER = Uint8Array.from({ length: 16 * 1024 }, (_, at) => {
  const marker = { 1022: 0xff, 1023: 0xd0 + ((at >> 10) % 8) };
  return marker[at % 1024] ?? 1 + (at % 127);
});

// Up to the end of a sequential JPEG's scan; null for any other file.
function throughScan(bytes) {
  if (bytes[0] !== 0xff || bytes[1] !== 0xd8) return null;
  let [at, code] = [2, 0];
  while (code !== START_OF_SCAN) {
    code = bytes[at + 1];
    if (bytes[at] !== 0xff || code === PROGRESSIVE_FRAME) return null;
    at += 2 + bytes[at + 2] * 256 + bytes[at + 3];
  }
  const isInScan = (next) => next === 0 || next === 0xff || (next & 0xf8) === 0xd0;
  do at = bytes.indexOf(0xff, at + 1);
  while (at >= 0 && isInScan(bytes[at + 1]));
  // A download that stopped may be filled up with zeros, which would decode as a picture.
  return bytes.subarray(0, at >= 0 ? at : bytes.findLastIndex(Boolean) + 9);
}

function pixelsOf(width, height, draw) {
  const canvas = new OffscreenCanvas(width, height);
  const context = canvas.getContext("2d", { willReadFrequently: true });
  draw(context);
  const { data } = context.getImageData(0, 0, width, height);
  canvas.width = canvas.height = 0; // Until it is collected, it would keep the whole photo alive.
  return data;
}

function cornersOf(bitmap) {
  const corners = [0, 1, 2, 3];
  const data = pixelsOf(4, 1, (context) => {
    for (const corner of corners) {
      const [x, y] = [(corner & 1) * (bitmap.width - 1), (corner >> 1) * (bitmap.height - 1)];
      context.drawImage(bitmap, x, y, 1, 1, corner, 0, 1, 1);
    }
  });
  return corners.map((corner) => data.subarray(4 * corner, 4 * corner + 3));
}

// One pixel of each of the JPEG's blocks.
function sampleOf(bitmap) {
  const [width, height] = [bitmap.width, bitmap.height].map((side) => Math.ceil(side / 8));
  return pixelsOf(width, height, (context) => context.drawImage(bitmap, 0, 0, width, height));
}

const decoded = (...parts) => createImageBitmap(new Blob(parts));

// Rejects for a file that is no picture, or was cut short.
export async function decodeWhole(bytes) {
  const isMarked = bytes.at(-2) === END[0] && bytes.at(-1) === END[1];
  const unmarked = !isMarked && throughScan(bytes);
  const bitmap = await ((unmarked && decoded(unmarked, END)) || decoded(bytes));
  const endsInGrey = cornersOf(bitmap).some((colour) => colour.every((value) => Math.abs(value - 128) <= 2));
  const scan = endsInGrey && throughScan(bytes);
  if (!scan) return bitmap;
  // Only a cut picture changes when data is added to its end.
  const longer = await decoded(scan, FILLER, END);
  const [before, after] = [bitmap, longer].map(sampleOf);
  const isWhole = before.every((value, at) => value === after[at]);
  longer.close();
  if (isWhole) return bitmap;
  bitmap.close();
  throw new Error("The JPEG ends early.");
}
