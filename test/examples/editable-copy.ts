import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createServer } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { ONLY_FOR_WEBGL } from '../../src/cli/browser/launch.js';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { repoPath } from '../support/site.js';

/** A copy of an example's files on the development server, open at the first of them. */
export async function openCopy(files: string[]) {
  await mkdir(repoPath('out'), { recursive: true });
  const root = await mkdtemp(repoPath('out/example-'));
  for (const file of files) await copyFile(repoPath(`docs/examples/${file}`), join(root, file));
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
  await page.goto(`${server.resolvedUrls.local[0]}${files[0]}`);

  async function edit(file: string, from: string, to: string) {
    const path = join(root, file);
    const text = await readFile(path, 'utf8');
    expect(text).toContain(from);
    await writeFile(path, text.replace(from, to));
    server.watcher.emit('change', path);
  }
  return { page, errors, edit };
}
