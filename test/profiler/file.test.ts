import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { FrameMemory, Pool } from 'framemem';
import {
  checkRecordingSize,
  computeStatistics,
  findSpikes,
  formatUse,
  MAX_FILE_BYTES,
  RecordingFileError,
  readRecording,
  sectionTotals,
  summarizeAllocators,
  writeRecording,
} from 'framemem/profiler';
import { describe, expect, it } from 'vitest';
import { parseTrace } from '../../src/profiler/file/parse.js';
import { simulate } from './simulation.js';

/** Written by the first release. Never regenerate it: every later release must read it as it is. */
const VERSION_1 = readFileSync(new URL('fixtures/version-1.trace', import.meta.url), 'utf8');

function edited(edit: (events: object[]) => unknown) {
  const json = JSON.parse(VERSION_1);
  edit(json.traceEvents);
  return JSON.stringify(json);
}

function refusal(file) {
  try {
    readRecording(file);
  } catch (error) {
    expect(error).toBeInstanceOf(RecordingFileError);
    return `${error.problem}: ${error.message}`;
  }
  return 'accepted';
}

it('opens a version 1 file', () => {
  const recording = readRecording(VERSION_1);
  expect(computeStatistics(recording)).toEqual({
    frames: 5,
    durationMs: 140,
    budgetMs: 20,
    p50Ms: 20,
    p95Ms: 60,
    p99Ms: 60,
    worstMs: 60,
    missedFrames: 1,
    medianWorkMs: 4,
    heapGrowthBytesPerFrame: 100_000,
    gcFrames: 1,
  });
  expect(findSpikes(recording)).toMatchObject([{ frame: 2, startMs: 1040, cause: 'gc' }]);
  expect(sectionTotals(recording, 2, 3).map(({ path, totalMs }) => [path, totalMs])).toEqual([
    ['update', 51],
    ['update > Física <b>', 50],
    ['render', 1],
  ]);
  expect(summarizeAllocators(recording)[1]).toMatchObject({ name: 'bullets', peak: 100, refusals: 7, fullFrames: 2 });
  expect([...recording.frames.ticks]).toEqual([1, 1, 1, 3, 1, 0]);
  expect(recording).toMatchObject({ markers: [{ name: 'wave 2', atMs: 1021 }], notices: ['A notice.'] });
});

it('reads back any names and any nesting, on a clock that often stands still', () => {
  const name = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.constantFrom('__proto__', 'framemem', 'Frame', '"framememVersion":9'),
  );
  const step = fc.record({
    call: fc.constantFrom('begin', 'begin', 'end', 'mark'),
    name,
    ms: fc.constantFrom(0, 0, 0.1, 1),
  });
  const property = fc.property(name, fc.array(fc.array(step), { minLength: 1 }), (poolName, frames) => {
    const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1024 });
    for (const rows of [1, 2])
      new Pool(memory.level, { name: poolName, capacity: 4, columns: { x: Uint8Array } }).spawnMany(rows);
    const { recorder, run, clock } = simulate({ memory }, 50);
    run(frames.length + 1, (frame) => {
      for (const { call, name, ms } of frames[frame] ?? []) {
        recorder[call](name);
        clock.nowMs += ms;
      }
    });
    const written = { ...recorder.snapshot(), profile: { url: poolName } };
    const text = writeRecording(written);
    const read = readRecording(new TextEncoder().encode(text));
    const shape = (recording) =>
      frames.map((_, frame) =>
        sectionTotals(recording, frame, frame + 1).map((it) => [it.path, it.calls, it.totalMs.toFixed(3)]),
      );
    expect(shape(read)).toEqual(shape(written));
    expect(read.allocators).toEqual(written.allocators);
    expect(read.profile).toEqual(written.profile);
    expect(writeRecording(read)).toBe(text);
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});

it('keeps a history in bytes, and neither calls it full nor suggests a capacity', () => {
  const { recorder, run } = simulate();
  recorder.watch({ kind: 'History', name: 'rewind', capacity: 2e6, refusals: 0, takeRecentPeak: () => 2e6 });
  run(5);
  const [history] = summarizeAllocators(readRecording(writeRecording(recorder.snapshot())));
  expect(history).toMatchObject({ kind: 'History', fullFrames: 0, suggestedCapacity: Number.NaN });
  expect(formatUse(history.kind, history.peak)).toBe('2.00 MB');
});

describe('a file that was saved again', () => {
  const sortKeys = (_, value) =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  it.each([
    ['indented, with sorted keys', JSON.stringify(JSON.parse(VERSION_1), sortKeys, 4)],
    ['with a byte order mark and CRLF', `\uFEFF${VERSION_1.replaceAll('\n', '\r\n')}`],
    ['as bytes with a byte order mark', Buffer.from(`\uFEFF${VERSION_1}`)],
    ['as a bare list of events', JSON.stringify(JSON.parse(VERSION_1).traceEvents)],
    ['with its events reversed', edited((events) => events.reverse())],
    ["with a viewer's own events", edited((events) => events.push({ name: 'note', cat: 'viewer', ph: 'I', ts: 5 }))],
  ])('reads the same %s', (_, file) => expect(readRecording(file)).toEqual(readRecording(VERSION_1)));
});

describe('a file that cannot be read', () => {
  it('is truncated wherever it is cut', () => {
    const problems = new Set();
    const bytes = Buffer.from(VERSION_1.trimEnd());
    for (let end = 0; end < bytes.length; end++) problems.add(refusal(bytes.subarray(0, end)).split(':')[0]);
    expect([...problems]).toEqual(['truncated']);
  });

  const frame = (events) => events.find(({ cat }) => cat === 'frame');
  it.each([
    [
      /^truncated: .*holds 5 frame events, and its header lists 6/,
      edited((all) => all.splice(all.indexOf(frame(all)), 1)),
    ],
    [/^foreign: .*no framemem header/, '{"traceEvents":[{"name":"RunTask","cat":"toplevel","ph":"X"}]}'],
    [/^foreign: .*no framemem header/, '{"name":"a package"}'],
    [/^foreign: .*not JSON/, '<!doctype html>'],
    [/^foreign: .*unpack it/, gzipSync(VERSION_1)],
    [/^foreign: .*UTF-8/, Buffer.from(`\uFEFF${VERSION_1}`, 'utf16le')],
    [/^foreign: .*UTF-8/, Buffer.from(VERSION_1, 'latin1')],
    [/^newer: .*format 2.*Update framemem/, VERSION_1.replace('"framememVersion":1', '"framememVersion":2')],
    [/^malformed: .*not valid JSON/, VERSION_1.replace('"dur":', '"dur"')],
    [
      /^malformed: .*"dur" in frame event 1 must be a number from 0, but is "20"/,
      edited((all) => (frame(all).dur = '20')),
    ],
    [/^malformed: .*"ticks" in frame event 1/, edited((all) => (frame(all).args.ticks = 1.5))],
    [/^malformed: .*"Pool x".*allocator in the header/, edited((all) => (frame(all).args.used['Pool x'] = 1))],
    [/^malformed: .*"refreshHz" in the header/, edited((all) => (all[0].args.refreshHz = 0))],
    [/^truncated: .*lists 2000000000/, edited((all) => (all[0].args.counts.frames = 2e9))],
    [/^malformed: .*holds 7 frame events/, edited((all) => all.push(frame(all)))],
  ])('is refused as %s', (message, file) => expect(refusal(file)).toMatch(message));

  it.each([
    [/nested more than 200 deep/, () => '['.repeat(10_000) + ']'.repeat(10_000)],
    [/nested more than 200 deep/, () => '['.repeat(58e6)],
    [/far more lists and objects/, () => `[${'[],'.repeat(19e6)}0]`],
    [/far more lists and objects/, () => `[${'{},'.repeat(19e6)}0]`],
  ])('is refused before it is parsed if it is %s', (message, brackets) => {
    const field = brackets();
    expect(refusal(VERSION_1.replace('"refreshHz":', () => `"refreshHz":${field},"was":`))).toMatch(message);
    expect(() => parseTrace(field)).toThrow(message);
  });

  it('may have any brackets in its names', () => {
    const name = `\\"${'[{'.repeat(500)}`;
    expect(readRecording(VERSION_1.replace('wave 2', name)).markers[0].name).toBe(name.slice(1));
  });

  it('is oversized by its length alone', () => {
    expect(refusal(new Uint8Array(MAX_FILE_BYTES + 1))).toMatch(/^oversized: .*limit is 500 MB/);
    expect(() => checkRecordingSize(MAX_FILE_BYTES)).not.toThrow();
  });
});

it("is drawn by DevTools' own trace engine, with its sections nested", async () => {
  const { analyzeEvents } = await import('@paulirish/trace_engine/analyze-trace.mjs');
  const { data } = (await analyzeEvents(JSON.parse(VERSION_1).traceEvents)).parsedTrace;
  expect(data.Meta.traceIsGeneric).toBe(true);
  const threads = [...data.Renderer.processes.get(1).threads.values()];
  const roots = (name) => [...threads.find((thread) => thread.name === name).tree.roots];
  expect(roots('Frames').map(({ entry }) => entry.name)).toEqual([
    'Frame',
    'Frame',
    'Frame',
    'Frame',
    'Hidden',
    'Frame',
  ]);
  expect(roots('Frames')[1].children.map(({ entry }) => entry.name)).toEqual(['wave 2']);
  expect(roots('Frames')[2].entry).toMatchObject({ dur: 60_000, args: { used: { 'Pool bullets': 100 } } });
  expect(roots('Sections')).toHaveLength(12);
  expect(roots('Sections')[0].children.map(({ entry }) => entry.name)).toEqual(['Física <b>']);
  expect(roots('GC').map(({ entry }) => [entry.name, entry.dur])).toEqual([['major GC', 41_500]]);
});
