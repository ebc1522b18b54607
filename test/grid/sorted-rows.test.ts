import binaryen from 'assemblyscript/binaryen';
import { expect, test } from 'vitest';
import { MOST_RUNS, QUERY_DISTANCE, RUN_WORDS } from '../../src/core/sorted-rows.js';
import { allWithin, liveCircles } from './model.js';
import { chooser, plainArena, sceneOf, simdArena } from './scenes.js';

const RUNS_AT = 64;

/** Calls `around` with the four vectors at the start of the memory, as only WebAssembly can. */
const caller = binaryen.parseText(`(module
  (import "grid" "memory" (memory 1))
  (import "grid" "around" (func $around (param v128 v128 v128 v128 i32 i32) (result i32)))
  (func (export "call") (param $lanes i32) (result i32)
    (call $around (v128.load (i32.const 0)) (v128.load (i32.const 16)) (v128.load (i32.const 32)) (v128.load (i32.const 48))
      (local.get $lanes) (i32.const ${RUNS_AT}))))`);

function slotsOf(runs: Int32Array, laneBit: number) {
  const slots = [];
  for (let run = 0; run < runs.length; run += RUN_WORDS) {
    if (runs[run + 2] & laneBit) for (let slot = runs[run]; slot < runs[run + 1]; slot++) slots.push(slot);
  }
  return slots;
}

test.each([2, 3])('with %d axes, four lanes meet their rows once each, in the order of JavaScript', (axes) => {
  const { spread, random, pick } = chooser(axes);
  let sharedRuns = 0;
  for (const length of [5, 100, 3000]) {
    const width = 12 * length ** (1 / axes);
    const place = () => Array.from({ length: axes }, () => Math.fround(spread(width)));
    const points = Array.from({ length }, (_, row) => [...place(), row === 3 ? 90 : random()]);
    const arena = simdArena();
    const scenes = [arena, plainArena()].map((home) => sceneOf(home, points, { axes }));
    const [simd, plain] = scenes.map(({ grid }) => grid.sortedRows());
    const circles = liveCircles(scenes[0].pool);
    const imports = { grid: { memory: arena.internals.wasm, around: simd.kernels.around } };
    const { call } = new WebAssembly.Instance(new WebAssembly.Module(caller.emitBinary()), imports).exports;
    const vectors = new Float32Array(arena.buffer, 0, 16);
    for (let round = 0; round < 120; round++) {
      const group = Math.floor(random() * (length - 3));
      const usual = pick([0, 5, 15, 15, 40, 100]);
      const seekers = [0, 1, 2, 3].map((lane) => ({
        at: random() < 0.9 ? points[simd.rows[group + lane]].slice(0, axes) : pick([place(), place().fill(NaN)]),
        distance: random() < 0.9 ? usual : pick([-1, 3, 1000, Infinity, NaN]),
      }));
      for (const [lane, { at, distance }] of seekers.entries()) {
        [vectors[lane], vectors[4 + lane], vectors[8 + lane] = 0] = at;
        vectors[12 + lane] = distance;
      }
      const lanes = pick([15, 15, Math.floor(16 * random())]);
      const runs = new Int32Array(arena.buffer, RUNS_AT, (call(lanes) - RUNS_AT) / 4);
      expect(runs.length).toBeLessThanOrEqual(4 * MOST_RUNS * RUN_WORDS);
      sharedRuns += +(runs[2] === 15);
      for (const [lane, { at, distance }] of seekers.entries()) {
        const expected = new Set(lanes & (1 << lane) ? allWithin(circles, at, distance) : []);
        const inReach = (slots) => slots.map((slot) => plain.rows[slot]).filter((row) => expected.has(row));
        plain.query.set(at);
        plain.query[QUERY_DISTANCE] = distance;
        const met = inReach(slotsOf(runs, 1 << lane));
        expect(met.length).toBe(expected.size);
        expect(met.join()).toBe(inReach(slotsOf(plain.runs.subarray(0, plain.around()), 1)).join());
        if (!(lanes & (1 << lane))) expect(slotsOf(runs, 1 << lane)).toEqual([]);
      }
    }
  }
  expect(sharedRuns).toBeGreaterThan(30);
});
