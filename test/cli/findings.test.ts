import { describe, expect, test } from 'vitest';
import { adviceOn } from '../../src/cli/findings/advice.js';
import { compareFindings } from '../../src/cli/findings/comparison.js';
import { analyse } from '../../src/cli/findings/findings.js';
import { leads, verdict } from '../../src/cli/findings/verdict.js';
import { pausesCard } from '../../src/cli/html/tables.js';
import { UNTRACED } from '../../src/cli/profile-data.js';
import { summaryText } from '../../src/cli/terminal/summary.js';
import { profiledRecording } from './recordings.js';

const [SPAWN] = profiledRecording(50_000).profile.functions;
const making = (makes: string, code = '', measured = true) => ({
  ...SPAWN,
  lines: [{ ...SPAWN.lines[0], makes: [makes], code, measured }],
});

/** A run whose one collection caused a spike, unless `frameMs` gives all frames one length and no collection. */
function run(profile = {}, frameMs?: number) {
  const recording = profiledRecording(50_000, 'spawn', profile);
  if (frameMs) {
    recording.frames.intervalMs.fill(frameMs);
    recording.frames.startMs.set(recording.frames.startMs.map((_, frame) => frame * frameMs));
    recording.gcPauses = [];
  }
  return analyse(recording, 'run');
}

test.each([
  [true, 'spawn.ts:5', /5: +object\n/],
  [false, 'spawn.ts:3', /5: +perhaps object \(read from the source\)/],
])('only a measured line is stated as fact (%s)', (measured, place, row) => {
  const findings = run({ functions: [making('object', '', measured)] });
  expect(leads(findings)).toEqual([`100% of the garbage comes from spawn (${place}).`]);
  expect(summaryText(findings, [])).toMatch(row);
});

test('no part of a frame is given as longer than the frame', () => {
  const findings = run({ work: [{ title: 'Painting', callback: '', msPerFrame: 433 }] }, 348);
  findings.statistics.durationMs = 100 * 480;
  expect(verdict(findings)).toContain('348 ms a frame');
  expect(leads(findings)[0]).toBe('The largest part of the time, at 90%: Painting.');
});

test.each([
  [40, 'spike</span>'],
  [0.2, 'spike, from another cause'],
])('a pause of %d ms in a spike is listed as "%s"', (durationMs, outcome) => {
  const recording = profiledRecording(50_000);
  recording.gcPauses[0].durationMs = durationMs;
  expect(JSON.stringify(pausesCard(analyse(recording, 'run')))).toContain(outcome);
});

describe('advice', () => {
  test.each([
    [making('array', 'shots.splice(at, 1);'), /^splice: .* swap the last item/],
    [making('array', 'units.filter(isAlive);'), /^array: Loop over/],
    [making('array', 'units.sort(byDepth);'), /^sort: V8 copies/],
    [making('object', 'state = JSON.parse(text);'), /^parsing: /],
    [making('object', 'found = pattern.exec(text);'), /^match: /],
    [making('typed array', 'pixels = context.getImageData(0, 0, 9, 9);'), /^getImageData: (?!.*framemem)/],
    [making('typed array', 'bytes = encoder.encode(text);'), /^encode: Use encodeInto/],
    [making('closure', 'units.sort((a, b) => a.y - b.y);'), /^closure: /],
    [making('object'), /^object: .* pool objects that live for some frames.*framemem's Pool/],
    [making('result of measureText()'), /^call: /],
    [{ ...SPAWN, lines: [], boxedBytesPerFrame: 40_000 }, /^boxed number: /],
    [
      { ...making('object'), origin: 'package', packageName: 'phaser', calledFrom: '' },
      /^a library's own loop: About 50.0 kB a frame/,
    ],
  ])('case %# gets its one remedy', (it, expected) => {
    const advice = adviceOn(run({ functions: [it] })).map(({ kind, remedy }) => `${kind}: ${remedy}`);
    expect(advice).toEqual([expect.stringMatching(expected)]);
  });

  test.each([
    ...['array', 'larger array', 'closure', 'bound function', 'string', 'map entry', 'set entry'],
    ...['iterator', 'promise', 'boxed number'],
  ])('for a %s does not bring in framemem', (kind) => {
    expect(adviceOn(run({ functions: [making(kind)] }))).toEqual([
      { kind, where: 'spawn', remedy: expect.not.stringContaining('framemem') },
    ]);
  });

  test.each([
    [2.9e6, ['leak'], false],
    [30_000, ['leak', 'object'], true],
  ])('tells a leak of %i bytes a second from garbage', (bytesPerSecond, kinds, isGarbage) => {
    const findings = run({ functions: [making('object')], leaks: [{ ...SPAWN, bytesPerSecond }] });
    expect(adviceOn(findings).map(({ kind }) => kind)).toEqual(kinds);
    expect(leads(findings).join().includes('of the garbage comes from spawn')).toBe(isGarbage);
  });

  test('says that garbage which costs no frame is not worth fixing, and then recommends no library', () => {
    const functions = [making('object')];
    expect(summaryText(run({ functions }, 16), [])).toContain('not worth fixing');
    expect(summaryText(run({ functions }, 16), [])).not.toContain("framemem's");
    expect(summaryText(run({ functions }), [])).not.toContain('not worth fixing');
    expect(summaryText(run({ functions, heapBytesPerFrame: 1e6 }, 500), [])).not.toContain('not worth fixing');
  });
});

describe('bytes that are not traced', () => {
  const untraced = (amounts) => ({ functions: [{ ...SPAWN, name: UNTRACED, origin: 'browser', ...amounts }] });

  test.each([
    [{ heapBytesPerFrame: 18_000 }, 50_000, [/allocated that much less.*--warmup 30/]],
    [
      { heapBytesPerFrame: 18_000 },
      2e6,
      [/a few frames made most of it, the largest at 0:00.48, and sampling saw less.*deadline/],
    ],
    [{ heapBytesPerFrame: 0, bufferBytesPerFrame: 18_000 }, 50_000, [/buffers that the browser made/]],
    [{ heapBytesPerFrame: 4000 }, 50_000, []],
  ])('case %# has its reason and its remedy', (amounts, frameBytes, expected) => {
    const recording = profiledRecording(50_000, 'spawn', untraced(amounts));
    recording.frames.heapGrowthBytes.fill(40_000)[30] = frameBytes;
    expect(analyse(recording, 'run').notices).toEqual(expected.map((it) => expect.stringMatching(it)));
  });
});

describe('a comparison', () => {
  const at = (heapBytesPerFrame: number, frameMs: number) =>
    run({ heapBytesPerFrame, functions: [{ ...SPAWN, heapBytesPerFrame }] }, frameMs);

  test.each([
    ['a fixed timestep', at(65_000, 45), 'Allocation per second stayed about the same', 'same'],
    ['a step in each frame', at(37_000, 45), 'Allocation per frame stayed about the same', 'same'],
    ['a real change', at(74_000, 26), 'Allocation per frame rose', 'worse'],
  ])('judges %s by the steady figure', (_, after, sentence, direction) => {
    const { verdict, figures, functions } = compareFindings(at(37_000, 26), after);
    expect(verdict).toContain(sentence);
    expect([...figures.slice(0, 2), ...functions].map((it) => it.direction)).toEqual(Array(3).fill(direction));
  });

  const game = (...files: string[]) => run({ functions: files.map((file) => ({ ...SPAWN, file })) });
  const SAME = 'about the same';

  test.each([
    [
      ['v1/src/a.js', 'v1/b.js'],
      ['games/v2/src/a.js', 'games/v2/b.js'],
      [SAME, SAME],
    ],
    [
      ['a/index.js', 'b/index.js'],
      ['fixed/a/index.js', 'fixed/b/index.js'],
      [SAME, SAME],
    ],
    [['assets/main-AAAAAAAA.js'], ['/new/assets/main-BBBBBBBB.js'], [SAME]],
    [
      ['a.js', 'b.js', 'foes/index.js'],
      ['a.js', 'b.js', 'shots/index.js'],
      ['gone', 'new', SAME, SAME],
    ],
  ])('matches the functions of %j with those of %j', (before, after, changes) => {
    expect(compareFindings(game(...before), game(...after)).functions.map(({ change }) => change)).toEqual(changes);
  });
});
