import { afterAll, beforeAll, expect, test } from 'vitest';
import { totalBytes } from '../../src/cli/profile-data.js';
import { frameAt } from '../../src/profiler/index.js';
import { type Site, serveSite } from '../support/site.js';
import { profile } from './command.js';
import { lineOf, planted } from './planted-lines.js';

function expectWithin(share: number, actual: number, expected: number) {
  expect(Math.abs(actual / expected - 1), `${actual} against ${expected}`).toBeLessThan(share);
}

let site: Site;
beforeAll(async () => {
  site = await serveSite('test/cli/pages', { build: { minify: true, sourcemap: true } });
});
afterAll(() => site.close());

test('counts objects and backing stores, and names the inlined functions that make them, in a minified build', async () => {
  const url = `${site.url}?bullets=12000&sparks=4000&trails=20&vertices=5&atlases=5`;
  const run = await profile(url, ['--seconds', '2', '--max-bytes-per-frame', '1MB']);
  expect(run.code, run.stderr).toBe(1);
  expect(run.stdout).toMatch(/Bytes per frame .* limit 1,000,000 B +over budget/);
  expect(run.stdout).toMatch(new RegExp(`makeBullet +\\S*planted.ts:${lineOf('function makeBullet')}\\b`));

  const { heapBytesPerFrame, bufferBytesPerFrame, functions, recording } = run.read();
  expectWithin(0.1, heapBytesPerFrame, 12_000 * 32 + 4000 * 64 + 20 * 8024);
  expectWithin(0.1, bufferBytesPerFrame, 5 * 40_000 + 5 * 20_000);
  const expected = [
    ['makeBullet', 'function makeBullet', 'return { id', 12_000 * 32],
    ['makeSpark', 'const makeSpark', 'const makeSpark', 4000 * 64],
    ['makeTrail', 'function makeTrail', 'new Array(2000)', 20 * 8024],
    ['makeVertices', 'function makeVertices', 'new Floats', 5 * 40_000],
    ['Atlas', 'constructor(', 'source.slice', 5 * 20_000],
  ] as const;
  expect(
    functions
      .slice(0, 5)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(expected.map(([name]) => name).sort());
  for (const [name, start, allocation, bytes] of expected) {
    const found = functions.find((it) => it.name === name);
    expect(found).toMatchObject({ origin: 'game', file: expect.stringMatching(/planted\.ts$/), line: lineOf(start) });
    expect(found.calledFrom).toMatch(/^update \(\S*main\.ts:\d+\)$/);
    expect(found).toMatchObject({ allocationLine: lineOf(allocation), code: planted[lineOf(allocation) - 1].trim() });
    expectWithin(0.15, totalBytes(found), bytes);
  }

  expect(recording.gcPauses.length).toBeGreaterThan(0);
  for (const pause of recording.gcPauses) {
    expect(pause.durationMs).toBeGreaterThan(0);
    expect(recording.frames.gc[frameAt(recording, pause.startMs)]).toBe(1);
  }
});

test("is within a tenth at megabytes per frame, and sees the browser's buffers", async () => {
  const run = await profile(`${site.url}?bullets=200000&vertices=20&pixels`, ['--seconds', '2']);
  expect(run.code, run.stderr).toBe(0);
  const { heapBytesPerFrame, bufferBytesPerFrame, functions } = run.read();
  expectWithin(0.1, heapBytesPerFrame, 200_000 * 32);
  expectWithin(0.1, bufferBytesPerFrame, 21 * 40_000);
  expect(functions.slice(0, 2).map(({ name }) => name)).toEqual(['makeBullet', 'makeVertices']);
  // The minifier pastes this one's body into its only caller.
  expect(functions.find(({ name }) => name === 'readPixels')).toMatchObject({
    line: lineOf('function readPixels'),
    allocationLine: lineOf('getImageData'),
  });
});

test("passes a page within its budget, and counts none of the command's own work", async () => {
  const run = await profile(`${site.url}?pixels`, [
    '--warmup',
    '1',
    '--max-bytes-per-frame',
    '50kB',
    '--max-frame-ms',
    '60000',
    '--max-retained-per-second',
    '200kB',
  ]);
  expect(run.code, run.stdout + run.stderr).toBe(0);
  expect(run.stdout.match(/within budget/g)).toHaveLength(3);
  const { recording, functions } = run.read();
  const bytes = recording.frames.heapGrowthBytes.filter((_, frame) => !recording.frames.gc[frame]);
  expect(bytes.reduce((total, it) => total + it) / bytes.length).toBeLessThan(500);
  expect(functions.filter(({ origin, file }) => origin !== 'browser' && !file.endsWith('.ts'))).toEqual([]);
});
