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
  {
    name: 'in the library',
    info: 'ts browser',
    code: "import { Arena } from 'framemem';\nconst arena = new Arena({ name: 'control', bytes: 1 });\narena.alloc(2);",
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
      `<!doctype html><link rel="icon" href="data:,"><p id="status"></p><script type="module">${script}</script>`,
    );
  }
  // The package declares no side effects, so tree shaking would drop most of a sample's statements.
  site = await serveSite(samples.folder, { build: { rolldownOptions: { treeshake: false } } });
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

test('the tutorial plays: missiles clear a wave, and a save from the next loads after a reload', async () => {
  const game = blocks.findLast(({ name }) => name.startsWith('docs/getting-started.md'));
  const page = await browser.newPage({ viewport: { width: 640, height: 480 } });
  const errors = collectErrors(page);
  const status = () => page.textContent('#status');
  await page.goto(`${site.url}${samples.fileOf(game)}.html`);
  // The page presses its own keys, so that the game cannot move on between looking and pressing.
  await page.waitForFunction(
    () =>
      document.getElementById('status').textContent.startsWith('Wave 2') &&
      dispatchEvent(new KeyboardEvent('keydown', { key: 's' })),
    undefined,
    { timeout: 90_000 },
  );
  await page.reload();
  await expect.poll(status).toBe('Wave 1, health 100');
  const afterLoad = await page.evaluate(async () => {
    dispatchEvent(new KeyboardEvent('keydown', { key: 'l' }));
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
    return document.getElementById('status').textContent;
  });
  await page.close();
  expect([afterLoad, errors]).toEqual(['Wave 2, health 100', []]);
});

test.each(controls)('control: a sample that throws $name is caught', async (control) => {
  expect(await errorsOf(control)).toEqual([expect.stringContaining('control')]);
});
