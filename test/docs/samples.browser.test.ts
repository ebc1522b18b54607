import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { ONLY_FOR_WEBGL } from '../../src/cli/browser/launch.js';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { type Site, serveSite } from '../support/site.js';
import { allBlocks, type Block } from './markdown.js';
import { writeSamples } from './sample-folder.js';

const FRAMES = 10;

const blocks = allBlocks().filter(({ info }) => info === 'ts browser');
const controls = [
  { name: 'at its start', info: 'ts browser', code: "await null;\nthrow new Error('control');" },
  {
    name: 'in a later frame',
    info: 'ts browser',
    code: "requestAnimationFrame(() => requestAnimationFrame(() => { throw new Error('control'); }));",
  },
];
const samples = writeSamples([...blocks, ...controls]);
let site: Site;
let browser: Browser;

beforeAll(async () => {
  for (const file of [...blocks, ...controls].map(samples.fileOf)) {
    const script = `import('./${file}').catch(reportError).finally(() => { globalThis.loaded = true; });`;
    samples.write(
      `${file}.html`,
      `<!doctype html><link rel="icon" href="data:,"><body><script type="module">${script}</script>`,
    );
  }
  site = await serveSite(samples.folder);
  browser = await launchChromium('webgl', ONLY_FOR_WEBGL);
});

afterAll(async () => {
  await browser?.close();
  await site?.close();
  samples.remove();
});

/** The errors of a sample's start and of its first frames. */
async function errorsOf(block: Block) {
  const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
  const errors = collectErrors(page);
  page.on('console', (message) => message.type() === 'assert' && errors.push(message.text()));
  await page.goto(`${site.url}${samples.fileOf(block)}.html`);
  await page.waitForFunction('globalThis.loaded', undefined, { timeout: 90_000 });
  for (let frame = 0; frame < FRAMES; frame++) await page.evaluate('new Promise(requestAnimationFrame)');
  await page.close();
  return errors;
}

for (const block of blocks) {
  test(`${block.name} runs in Chromium`, async () => expect(await errorsOf(block)).toEqual([]));
}

test.each(controls)('control: a sample that throws $name is caught', async (control) => {
  expect(await errorsOf(control)).toEqual([expect.stringContaining('control')]);
});
