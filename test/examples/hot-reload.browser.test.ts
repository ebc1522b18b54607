import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createServer } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { ONLY_FOR_WEBGL } from '../../src/cli/browser/launch.js';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { repoPath } from '../support/site.js';
import { watchCanvas } from './watch-canvas.js';

const FILES = ['react.html', 'react.tsx', 'aquarium.tsx', 'use-level.ts', 'swarm.ts', 'style.css'];

/** A copy of the React example on the development server, where StrictMode mounts everything twice. */
async function openCopy() {
  await mkdir(repoPath('out'), { recursive: true });
  const root = await mkdtemp(repoPath('out/react-'));
  for (const file of FILES) await copyFile(repoPath(`docs/examples/${file}`), join(root, file));
  await writeFile(join(root, 'tsconfig.json'), JSON.stringify({ extends: '../../tsconfig.json', include: ['.'] }));
  const server = await createServer({
    configFile: repoPath('docs/examples/vite.config.ts'),
    root,
    cacheDir: join(root, 'node_modules/.vite'),
    logLevel: 'silent',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  const [browser] = await Promise.all([launchChromium('webgl', ONLY_FOR_WEBGL), server.listen()]);
  onTestFinished(async () => {
    await Promise.all([browser.close(), server.close()]);
    await rm(root, { recursive: true });
  });
  const page = await browser.newPage({ viewport: { width: 320, height: 400 } });
  page.setDefaultTimeout(90_000);
  const errors = collectErrors(page);
  await page.goto(`${server.resolvedUrls.local[0]}react.html`);

  async function edit(file: string, from: string, to: string) {
    const path = join(root, file);
    const text = await readFile(path, 'utf8');
    expect(text).toContain(from);
    await writeFile(path, text.replace(from, to));
    server.watcher.emit('change', path);
  }
  return { page, errors, edit };
}

test('React Three Fiber: under StrictMode and through hot reloads there is one level, and its fish are drawn', async () => {
  const { page, errors, edit } = await openCopy();
  const fishPools = "window.memory?.gauges.filter(({ name }) => name === 'fish')";
  /** Waits for a new pool of fish, and returns how many allocators there are then. */
  async function nextSwarm(count: number) {
    await page.waitForFunction(`${fishPools}?.some((pool) => pool !== window.lastPool && pool.count === ${count})`);
    expect(await page.evaluate(`[window.lastPool?.disposed ?? true, ${fishPools}.length]`)).toEqual([true, 1]);
    expect((await watchCanvas(page, 'any', ({ pixels }) => pixels > 500, '#root canvas')).pixels).toBeGreaterThan(500);
    return page.evaluate(`window.lastPool = ${fishPools}[0], memory.gauges.length`);
  }

  const allocators = await nextSwarm(600);
  await edit('aquarium.tsx', 'MAX_STEP_SECONDS = 0.1', 'MAX_STEP_SECONDS = 0.05');
  expect(await nextSwarm(600)).toBe(allocators);
  await edit('swarm.ts', 'FISH = 600', 'FISH = 200');
  expect(await nextSwarm(200)).toBe(allocators);
  expect(errors).toEqual([]);

  await page.evaluate('window.pageBeforeMistake = true');
  await edit('swarm.ts', 'vx -= x *', 'vx -= xx *');
  await expect.poll(() => errors.join()).toContain('xx');
  expect(await page.evaluate(`${fishPools}.length`)).toBe(0);
  await edit('swarm.ts', 'vx -= xx *', 'vx -= x *');
  expect(await nextSwarm(200)).toBe(allocators);
  expect(await page.evaluate('window.pageBeforeMistake')).toBe(true);
});
