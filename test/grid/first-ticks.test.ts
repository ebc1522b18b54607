import { setFlagsFromString } from 'node:v8';
import { FrameMemory, List } from 'framemem';
import { expect, test } from 'vitest';
import { type Point, plainArena, sceneOf, seededRandom } from './scenes.js';
import { steadyBytesPerCall } from './steady-bytes.js';

// Each test file has its own process. This one's code stays as it is in a game's first minutes.
setFlagsFromString('--max-optimized-bytecode-size=0');

const memory = new FrameMemory({ frameBytes: 1 << 20, levelBytes: 1 << 20 });
const first = new List(Int32Array, memory.frame);
const second = new List(Int32Array, memory.frame);

const isOdd = (row: number) => row % 2 === 1;

function bytesPerTick(arena) {
  const random = seededRandom(1);
  const circles = (length: number): Point[] =>
    Array.from({ length }, (_, row) => [
      200 * random(),
      200 * random(),
      row === 0 && length < 50 ? 60.5 : 6 * random(),
    ]);
  const [ships, shots, dust] = [21, 61, 401].map((length) => sceneOf(arena, circles(length)).grid);
  const lattice = sceneOf(
    arena,
    Array.from({ length: 20 }, (_, row): Point => [4 * row, 0]),
  ).grid;
  const tick = () => {
    ships.rebuild();
    shots.rebuild();
    dust.rebuild();
    ships.pairs(0.5, first, second);
    lattice.pairs(4, first, second);
    ships.pairsWith(shots, -0.5, first, second);
    ships.pairsWith(dust, 0.5, first, second);
    shots.within(100.5, 100.5, 30.5, first);
    ships.nearest(100.5, 100.5);
    ships.nearest(100.5, 100.5, 90.5, isOdd);
    dust.along(0.5, 0.5, 150.5, 90.5, 0.5, first);
    memory.endTick();
  };
  return steadyBytesPerCall(tick, 100);
}

test('in WebAssembly, no call boxes a float, even before it is optimised', () => {
  expect(bytesPerTick(memory.level)).toBeLessThan(8);
});

test('control: in JavaScript they do', () => {
  expect(bytesPerTick(plainArena())).toBeGreaterThan(1000);
});
