import { build } from 'vite';
import { expect, test } from 'vitest';
import { repoPath } from '../support/site.js';

async function modulesFor(names: string) {
  const code = `import { ${names} } from 'framemem';\nglobalThis.kept = [${names}];`;
  const game = {
    name: 'game',
    resolveId: (id) => (id.endsWith('game') ? '\0game' : null),
    load: (id) => (id === '\0game' ? code : null),
  };
  const { output } = await build({
    configFile: repoPath('vite.config.ts'),
    logLevel: 'error',
    plugins: [game],
    build: { write: false, sourcemap: false, rolldownOptions: { input: 'game' } },
  });
  return Object.entries(output[0].modules)
    .flatMap(([file, { renderedLength }]) => (renderedLength ? [file] : []))
    .join();
}

test('only a game with formula text ships the parser, and only one with kernels ships the back ends', async () => {
  expect(await modulesFor('compileKernel')).toMatch(/language\/parse/);
  expect(
    await modulesFor('addScaled, addConstant, multiplyConstant, countDown, killOutside, collectWithin'),
  ).not.toMatch(/language\//);
  expect(await modulesFor('Random, FrameMemory, Pool')).not.toMatch(/language\/|backends\/|wasm\//);
});
