import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { loadFindings } from '../../src/cli/files.js';
import { launchChromium } from '../support/chromium.js';
import { repoPath, type Site, serveSite } from '../support/site.js';
import { framemem, profile } from './command.js';
import { saved } from './recordings.js';

/** What the Performance panel records, without its samples of the CPU. */
const DEVTOOLS_CATEGORIES = [
  'devtools.timeline',
  'disabled-by-default-devtools.timeline',
  'disabled-by-default-devtools.timeline.frame',
  'disabled-by-default-v8.compile',
  'v8',
  'v8.execute',
];

const source = readFileSync(repoPath('test/cli/pages/stalls.ts'), 'utf8').split('\n');
const labelOf = (name: string) =>
  `${name} (stalls.ts:${source.findIndex((line) => line.startsWith(`function ${name}(`)) + 1})`;

let site: Site;
beforeAll(async () => {
  site = await serveSite('test/cli/pages', { build: { minify: true, sourcemap: true } });
});
afterAll(() => site.close());

test('each kind of stall is named, with its function through the source map', async () => {
  const run = await profile(`${site.url}stalls.html`, ['--seconds', '6', '--timeout', '60']);
  expect(run.code, run.stderr).toBe(0);
  const { spikes } = await loadFindings(run.out);
  const causes = spikes.map(({ evidence }) => evidence.replace(/ took .*/, '').replace(/\(\S*\//, '('));
  expect(causes).toEqual(
    expect.arrayContaining([
      `Timer in ${labelOf('slowStep')}`,
      `Event handler (toggle) in ${labelOf('onToggle')}`,
      `Message in ${labelOf('onResult')}`,
      `Frame callback in ${labelOf('heavyFrame')}`,
      `Layout in ${labelOf('reflow')}`,
      `Compiling in ${labelOf('compileMod')}`,
    ]),
  );
  const summary = (stdout: string) => stdout.slice(0, stdout.indexOf('Wrote'));
  expect(summary((await framemem(['report', run.out])).stdout)).toBe(summary(run.stdout));
});

test('"report" reads a gzipped trace as DevTools saves it, and passes no byte budget on it', async () => {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  await page.goto(`${site.url}stalls.html`);
  await browser.startTracing(page, { screenshots: true, categories: DEVTOOLS_CATEGORIES });
  await page.evaluate(async () => {
    for (let frame = 0; frame < 60; frame++) await new Promise(requestAnimationFrame);
  });
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const file = saved(gzipSync(JSON.stringify({ metadata: { source: 'DevTools' }, traceEvents })));

  const { profile, spikes, statistics } = await loadFindings(file);
  expect(profile.url).toBe(`${site.url}stalls.html`);
  expect(statistics.frames).toBeGreaterThan(50);
  expect(spikes.map(({ evidence }) => evidence)).toContainEqual(expect.stringMatching(/^Timer in .*stalls-\S+\.js:1/));
  const { code, stdout } = await framemem(['report', file, '--max-bytes-per-frame', '1GB']);
  expect(stdout).toMatch(/a trace from DevTools.*buffers unavailable.*not judged/s);
  expect(code).toBe(2);
});
