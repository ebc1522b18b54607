import { expect, test } from 'vitest';
import { modulesFor } from '../support/bundled-modules.js';

test('only a game with formula text ships the parser, and only one with kernels ships the back ends', async () => {
  expect(await modulesFor('compileKernel')).toMatch(/language\/parse/);
  expect(
    await modulesFor('addScaled, addConstant, multiplyConstant, countDown, killOutside, collectWithin'),
  ).not.toMatch(/language\/|host\//);
  expect(await modulesFor('Random, FrameMemory, Pool')).not.toMatch(/language\/|backends\/|wasm\//);
});
