import { describe, expect, test } from 'vitest';
import { bufferBytesPerFrame } from '../../src/cli/measure/buffer-rate.js';
import { slowedSites } from '../../src/cli/measure/cpu-samples.js';
import { undoInlining } from '../../src/cli/measure/inlining.js';
import { tally, type Weighted } from '../../src/cli/measure/stacks.js';
import { declaredName, enclosingFunction, nameColumn, parametersColumn } from '../../src/cli/sources/function-name.js';
import { describeFile } from '../../src/cli/sources/owners.js';

/** Stacks are written as "caller callee". */
const weighted = (weights: Record<string, number>): Weighted[] =>
  Object.entries(weights).map(([names, weight]) => ({
    stack: names.split(' ').map((name) => ({ name, scriptId: name, line: 0, column: 0 })),
    weight,
  }));

const weightsOf = (items: Weighted[]) =>
  Object.fromEntries(
    [...tally(items).values()].map(({ stack, weight }) => [
      stack.map(({ name }) => name).join(' '),
      Math.round(weight),
    ]),
  );

describe('inlining', () => {
  const undo = (sampled, evidence) => weightsOf(undoInlining(weighted(sampled), weighted(evidence)));

  test("shares a caller's bytes among what was inlined into it, and leaves real calls alone", () => {
    expect(undo({ f: 400, 'f real': 400 }, { 'f a': 30, 'f b': 10, 'f real': 40 })).toEqual({
      'f a': 300,
      'f b': 100,
      'f real': 400,
    });
  });

  test('follows a function that was inlined partway through', () => {
    expect(undo({ f: 900, 'f a': 100 }, { 'f a': 50 })).toEqual({ 'f a': 1000 });
  });

  test('leaves bytes where they are without evidence', () => {
    expect(undo({ f: 100 }, {})).toEqual({ f: 100 });
    expect(undo({ f: 10, 'f real': 990 }, { 'f real': 50 })).toEqual({ f: 10, 'f real': 990 });
  });

  test('takes no busy function for one that allocates', () => {
    const plain = { ticks: tally(weighted({ busy: 500, allocates: 2 })), frames: 50 };
    const sampled = { ticks: tally(weighted({ busy: 1400, allocates: 204, chance: 3 })), frames: 100 };
    expect(weightsOf(slowedSites(plain, sampled))).toEqual({ allocates: 200 });
  });
});

describe('backing stores', () => {
  const readings = (bytes: number[]) => bytes.map((it, index) => ({ atMs: index * 50, bytes: it }));
  const rising = readings([0, 500, 1000, 100, 600, 1100]);
  const counted = (bytes: number, frames: number) => ({
    allocations: weighted({ f: bytes }),
    frames,
    durationMs: 1000,
  });

  test('those that the browser makes are seen in the readings', () => {
    expect(bufferBytesPerFrame(rising, { meanFrameMs: 10, collections: 1 }, counted(0, 100))).toBe(100);
  });

  test('those that are freed between readings are seen in the count', () => {
    expect(bufferBytesPerFrame(readings([9, 9, 9]), { meanFrameMs: 10, collections: 15 }, counted(5000, 50))).toBe(100);
  });

  test('a fixed-timestep game is not charged for being slowed by the count', () => {
    expect(bufferBytesPerFrame(rising, { meanFrameMs: 10, collections: 1 }, counted(10_000, 10))).toBe(100);
  });
});

test.each([
  ['http://localhost/src/my%20game.ts?t=1', '', 'src/my game.ts'],
  ['http://localhost/', '', 'index.html'],
  ['http://localhost/@fs/home/engine/a.ts', '', 'home/engine/a.ts'],
  ['https://cdn.example.com/assets/game.js', '', 'assets/game.js'],
  ['http://localhost/node_modules/.pnpm/a@1/node_modules/@pixi/core/x.js', '@pixi/core', '@pixi/core/x.js'],
  ['http://localhost/node_modules/.vite/deps/pixi__js.js?v=1', 'pixi.js', '.vite/deps/pixi__js.js'],
  ['webpack://game/./node_modules/three/src/x.js', 'three', 'three/src/x.js'],
  ['https://cdn.jsdelivr.net/npm/phaser@3.80.1/dist/phaser.js', 'phaser', 'npm/phaser@3.80.1/dist/phaser.js'],
  ['http://localhost/vendor/howler.min.js', 'howler', 'vendor/howler.min.js'],
])('%s belongs to "%s"', (address, packageName, file) => {
  expect(describeFile(address)).toEqual({ file, packageName, origin: packageName ? 'package' : 'game' });
});

describe('function names', () => {
  /** "^" stands before the name, and "|" where V8 says that the function begins. */
  test.each([
    'e(1);function ^e|(e){}',
    'e(1);|async function ^e(e){}',
    'var ^e=|e=>e',
    'var ^e=async function|(){}',
    'class ^e{x=e;constructor|(e){}}',
    'var ^e=class{|constructor(e){}}',
  ])('%s', (marked) => {
    const line = marked.replace(/[|^]/g, '');
    const parameters = parametersColumn(line, marked.replace('^', '').indexOf('|'));
    expect(nameColumn(line, parameters, 'e')).toBe(marked.replace('|', '').indexOf('^'));
  });

  test.each([
    ['export |function spawn(a) {', 'spawn'],
    ['function spawn<T>|(a: T) {', 'spawn'],
    ['const spawn: Spawner = async |(a) => {', 'spawn'],
    ['const ids = rows.map(|(row) => row.id);', undefined],
    ['function outer() { return |() => 1; }', undefined],
  ])('%s declares %s', (marked, name) => {
    expect(declaredName(marked.replace('|', ''), marked.indexOf('|'))).toBe(name);
  });
});

test.each([
  ['export function spawn() {\n  if (a) {\n    return |[];', 'spawn'],
  ['function spawn(\n  a,\n) {\n  return |[];', 'spawn'],
  ['const spawn = (a: number): Row => |[a];', 'spawn'],
  ['function outer() {\n  const inner = |() => 1;', 'outer'],
  ['function outer() {\n  function done() {\n  }\n  return |[];', 'outer'],
  ['function done() {\n}\nconst rows = |[];', undefined],
])('the place in %j is inside %s', (marked, name) => {
  const lines = marked.split('\n');
  const place = { line: lines.length, column: lines.at(-1).indexOf('|') };
  expect(enclosingFunction(marked.replace('|', '').split('\n'), place, 0)?.name).toBe(name);
});
