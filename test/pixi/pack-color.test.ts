import { packColor } from 'framemem';
import { expect, test } from 'vitest';

test('a column stores 0xAABBGGRR, with alpha clamped', () => {
  expect(Uint32Array.of(packColor(0x123456))[0]).toBe(0xff563412);
  expect([0.5, 0, -1, 7, Number.NaN].map((alpha) => packColor(0x123456, alpha) >>> 24)).toEqual([128, 0, 0, 255, 0]);
});

test.each([0, 0.24, 0.76, 1])('with an alpha of %d it is an integer that Chromium does not box', (alpha) => {
  for (const rgb of [0, 0xffffff]) expect(Math.abs(packColor(rgb, alpha))).toBeLessThan(2 ** 30);
});
