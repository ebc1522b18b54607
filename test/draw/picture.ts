export const SIZE = 128;

let copy: OffscreenCanvasRenderingContext2D;

/** What a canvas shows, straight after it was drawn to. */
export function pictureOf(canvas) {
  copy ??= new OffscreenCanvas(SIZE, SIZE).getContext('2d', { willReadFrequently: true });
  copy.clearRect(0, 0, SIZE, SIZE);
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, SIZE, SIZE);
  const count = (test) => {
    let pixels = 0;
    for (let at = 0; at < data.length; at += 4) if (test(at)) pixels++;
    return pixels;
  };
  return {
    data,
    at: (x, y) => [...data.subarray((y * SIZE + x) * 4, (y * SIZE + x) * 4 + 3)],
    lit: count((at) => data[at] + data[at + 1] + data[at + 2] > 0),
    /** How many pixels differ by more than rounding. */
    differences(other) {
      const differs = (at) => Math.abs(data[at] - other.data[at]) > 6;
      return count((at) => differs(at) || differs(at + 1) || differs(at + 2));
    },
  };
}

/** Gives the same 32-bit floats for the same seed. */
export function seededRandom(seed) {
  let state = seed;
  return (low, high) => {
    state = (state * 48271) % 0x7fffffff;
    return Math.fround(low + ((state % 1009) / 1009) * (high - low));
  };
}

/** A 64 by 64 page with a colour in each quarter of each rectangle. The last quarter is half transparent. */
export function paintPage(rectangles, hue = 0) {
  const canvas = Object.assign(document.createElement('canvas'), { width: 64, height: 64 });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  for (const [index, [x, y, width, height]] of rectangles.entries()) {
    for (let quarter = 0; quarter < 4; quarter++) {
      context.fillStyle = `hsl(${hue + index * 20 + quarter * 90} 100% 60% / ${quarter === 3 ? 0.5 : 1})`;
      context.fillRect(x + ((quarter & 1) * width) / 2, y + ((quarter >> 1) * height) / 2, width / 2, height / 2);
    }
  }
  return canvas;
}
