import type { Page } from 'playwright-core';

export interface Patch {
  pixels: number;
  x: number;
  y: number;
}

/**
 * Looks at the engine's canvas in every frame, and returns the first patch of `hue` that `wanted` accepts.
 * Gives up after 400 frames and returns the last patch. `wanted` runs in the page.
 */
export function watchCanvas(
  page: Page,
  hue: 'green' | 'any',
  wanted: (patch: Patch) => boolean,
  selector = 'body > canvas',
) {
  async function watch(hue, wanted, selector) {
    const canvas = document.querySelector(selector);
    const { width, height } = canvas;
    const copy = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
    let patch: Patch;
    for (let frame = 0; frame < 400; frame++) {
      // This callback was requested after the engine's, so it sees the frame that was just drawn.
      await new Promise(requestAnimationFrame);
      copy.drawImage(canvas, 0, 0);
      const { data } = copy.getImageData(0, 0, width, height);
      let [pixels, x, y] = [0, 0, 0];
      for (let at = 0; at < data.length; at += 4) {
        const others = Math.max(data[at], data[at + 2]);
        if (hue === 'green' ? data[at + 1] < 1.5 * others + 20 : Math.max(others, data[at + 1]) < 128) continue;
        pixels++;
        x += (at / 4) % width;
        y += Math.floor(at / 4 / width);
      }
      patch = { pixels, x: x / pixels, y: y / pixels };
      if (wanted(patch)) break;
    }
    return patch;
  }
  return page.evaluate<Patch>(`(${watch})('${hue}', ${wanted}, '${selector}')`);
}
