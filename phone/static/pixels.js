// The loops of host/pictures.py. Each array is { data, shape }, in rows, and is filled in place.

// Where each new pixel's centre lies between two old ones, with the second's weight in 2048ths.
function between(from, to, step) {
  const [first, second, weight] = [0, 0, 0].map(() => new Int32Array(to));
  for (let index = 0; index < to; index += 1) {
    const at = Math.min(Math.max(((index + 0.5) * from) / to - 0.5, 0), from - 1);
    first[index] = Math.floor(at) * step;
    second[index] = Math.ceil(at) * step;
    weight[index] = Math.round((at % 1) * 2048);
  }
  return [first, second, weight];
}

export function resize({ data, shape: [height, width, channels = 1] }, { data: filled, shape }) {
  const [tops, bottoms, downs] = between(height, shape[0], width * channels);
  const [lefts, rights, acrosses] = between(width, shape[1], channels);
  let to = 0;
  for (let y = 0; y < tops.length; y += 1) {
    const down = downs[y];
    for (let x = 0; x < lefts.length; x += 1) {
      const across = acrosses[x];
      const a = tops[y] + lefts[x], b = tops[y] + rights[x];
      const c = bottoms[y] + lefts[x], d = bottoms[y] + rights[x];
      for (let channel = 0; channel < channels; channel += 1) {
        const above = data[a + channel] * (2048 - across) + data[b + channel] * across;
        const below = data[c + channel] * (2048 - across) + data[d + channel] * across;
        filled[to++] = (above * (2048 - down) + below * down + (1 << 21)) >> 22;
      }
    }
  }
}

// One RGB picture for each 3 x 3 matrix. `warped` starts black.
export function warp(picture, { data: matrices }, { data: warped, shape: [count, rows, columns] }) {
  for (let index = 0; index < count; index += 1) {
    const part = warped.subarray(index * rows * columns * 3);
    warpOne(picture.data, ...picture.shape.slice(0, 2), matrices.subarray(index * 9), part, rows, columns);
  }
}

function warpOne(data, height, width, m, filled, rows, columns) {
  for (let row = 0, to = 0; row < rows; row += 1) {
    for (let column = 0; column < columns; column += 1, to += 3) {
      const scale = 1 / (m[6] * column + m[7] * row + m[8]);
      const x = (m[0] * column + m[1] * row + m[2]) * scale;
      const y = (m[3] * column + m[4] * row + m[5]) * scale;
      if (!(x > -1 && y > -1 && x < width && y < height)) continue;
      const left = ((x + 1) | 0) - 1, top = ((y + 1) | 0) - 1;
      // A neighbour outside the picture has no weight, and is read from inside it.
      const toLeft = left < 0 ? 0 : left + 1 - x, toRight = left + 1 < width ? x - left : 0;
      const toTop = top < 0 ? 0 : top + 1 - y, toBottom = top + 1 < height ? y - top : 0;
      const a = Math.max(left, 0) * 3, b = Math.min(left + 1, width - 1) * 3;
      const upper = Math.max(top, 0) * width * 3, lower = Math.min(top + 1, height - 1) * width * 3;
      for (let channel = 0; channel < 3; channel += 1) {
        const above = data[upper + a + channel] * toLeft + data[upper + b + channel] * toRight;
        const below = data[lower + a + channel] * toLeft + data[lower + b + channel] * toRight;
        filled[to + channel] = above * toTop + below * toBottom + 0.5;
      }
    }
  }
}

// In strips, so that a large photo is never held a third time.
export function readCanvas(canvas, { data: filled }) {
  const rows = Math.ceil(1_000_000 / canvas.width);
  const target = new DataView(filled.buffer, filled.byteOffset, filled.length);
  for (let top = 0, to = 0; top < canvas.height; top += rows) {
    const { data } = canvas.getContext("2d").getImageData(0, top, canvas.width, Math.min(rows, canvas.height - top));
    const pixels = new Uint32Array(data.buffer);
    const last = pixels.length - 1;
    // Each pixel is written as four bytes, of which the next pixel overwrites the fourth.
    for (let index = 0; index < last; index += 1, to += 3) target.setUint32(to, pixels[index], true);
    filled.set(data.subarray(4 * last, 4 * last + 3), to);
    to += 3;
  }
}
