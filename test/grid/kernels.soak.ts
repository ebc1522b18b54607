import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { kernelsPath, kernelsSource } from '../../assembly/build.mjs';

test.each([2, 3])('the sources compile to the very bytes that are checked in, for %d axes', async (axes) => {
  expect(await kernelsSource(axes)).toBe(readFileSync(kernelsPath(axes), 'utf8'));
});
