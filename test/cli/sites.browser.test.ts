import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { sectionTotals, summarizeAllocators } from '../../src/profiler/index.js';
import { repoPath, serveSite } from '../support/site.js';
import { emptyFolder, profile } from './command.js';
import { lineOf } from './planted-lines.js';

test('tells a pre-bundled package from the game on a dev server', async () => {
  const server = await createServer({
    configFile: false,
    root: repoPath('test/cli/pages'),
    cacheDir: emptyFolder(),
    logLevel: 'error',
    optimizeDeps: { entries: ['index.html'] },
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  await server.listen();
  const run = await profile(`${server.resolvedUrls.local[0]}?queries=1000&bullets=2000`, ['--warmup', '1']);
  await server.close();
  expect(run.code, run.stderr).toBe(0);
  expect(run.stdout).toContain('Packages (bitecs)');
  const { owners, functions } = run.read();
  expect(run.stdout).toMatch(/Your calls into packages\n.* findEnemies main\.ts/);
  expect(owners[0]).toMatchObject({ origin: 'package', packageName: 'bitecs' });
  expect(functions.find(({ origin }) => origin === 'package').calledFrom).toMatch(/^findEnemies \(main\.ts:\d+\)$/);
  expect(functions.find(({ origin }) => origin === 'game')).toMatchObject({
    name: 'makeBullet',
    file: 'planted.ts',
    line: lineOf('function makeBullet'),
  });
});

test("runs WebGL headless, and includes the page's own sections and allocators", async () => {
  const site = await serveSite('test/cli/pages', { build: { minify: true, sourcemap: true } });
  onTestFinished(site.close);
  const run = await profile(`${site.url}recorder.html`, ['--warmup', '0.5', '--max-bytes-per-frame', '50kB']);
  expect(run.code, run.stdout + run.stderr).toBe(0);
  const { recording } = run.read();
  const totals = sectionTotals(recording);
  expect(totals.map(({ path }) => path)).toEqual(['update', 'update > physics']);
  expect(recording.frames.count - totals[0].calls).toBeLessThanOrEqual(1);
  expect(sectionTotals(recording, 2, 3).map(({ calls }) => calls)).toEqual([1, 1]);
  expect(recording.frames.ticks[2]).toBe(1);
  expect(summarizeAllocators(recording)).toContainEqual(expect.objectContaining({ name: 'sparks', peak: 42 }));
});
