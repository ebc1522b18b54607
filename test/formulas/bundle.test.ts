import { expect, test } from 'vitest';
import { modulesFor, modulesOf } from '../support/bundled-modules.js';
import { repoPath } from '../support/site.js';

test('only a game with formula text ships the parser, and only one with kernels ships the back ends', async () => {
  expect(await modulesFor('compileKernel')).toMatch(/language\/parse/);
  expect(
    await modulesFor('addScaled, addConstant, multiplyConstant, countDown, killOutside, collectWithin'),
  ).not.toMatch(/language\/|host\//);
  expect(await modulesFor('Random, FrameMemory, Pool')).not.toMatch(/language\/|backends\/|wasm\//);
});

test('a game with only functions ships the checker and no parser, and one with only text ships nothing for functions', async () => {
  const modules = await modulesOf(repoPath('test/typed/garbage-game.ts'));
  expect(modules).toMatch(/language\/check/);
  expect(modules).not.toMatch(/language\/(parse|tokens)/);
  expect(await modulesFor('compileKernel, compileSpawner')).not.toMatch(/formulas\/typed\//);
});
