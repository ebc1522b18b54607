import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { heading, kernelsPath } from '../../assembly/build.mjs';
import { modulesFor } from '../support/bundled-modules.js';

test.each([2, 3])('the kernels for %d axes are those of the present sources (run `npm run build`)', (axes) => {
  expect(readFileSync(kernelsPath(axes), 'utf8').slice(0, heading().length)).toBe(heading());
});

test('a game ships the kernels of the grids that it uses, and no others', async () => {
  const kernelsFor = async (names: string) => (await modulesFor(names)).match(/kernels-\dd|grid-3d/g);
  expect(await kernelsFor('Grid')).toEqual(['kernels-2d']);
  expect(await kernelsFor('Grid3D')).toEqual(['kernels-3d', 'grid-3d']);
});
