import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { LEVELS } from '../../demo/game/content/levels.js';
import { Game } from '../../demo/game/game.js';
import { seconds } from '../../demo/game/units.js';
import { MAX_ENEMIES, MAX_PICKUPS } from '../../demo/storage/components.js';
import { MODES, refusers, run } from './play.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
const FLAT_BYTES = 1 << 20;

function liveHeapBytes() {
  collect();
  collect();
  return getHeapStatistics().used_heap_size;
}

const bothModes = () => MODES.map((storage) => new Game({ storage, autoplay: true, stress: 2000 }));

/** Fills the entity pools to the brim, which throws if a slot was lost. */
function expectFullCapacity({ storage: { enemies, pickups } }: Game) {
  for (const [entities, capacity] of [
    [enemies, MAX_ENEMIES],
    [pickups, MAX_PICKUPS],
  ] as const) {
    for (let count = entities.all().length; count < capacity; count++) entities.spawn();
    expect(entities.all().length).toBe(capacity);
  }
}

test('one hour of play: the storages agree, nothing is refused and the heap stays flat', () => {
  const [pooled, heap] = bothModes();
  const levelBytes = new Map();
  let warmBytes = 0;
  for (let second = 1; second <= 3600; second++) {
    for (const game of [pooled, heap]) run(game, seconds(1));
    expect(heap.checksum(), `second ${second}`).toBe(pooled.checksum());
    expect(refusers(pooled)).toEqual([]);
    if (!levelBytes.has(pooled.state.level)) levelBytes.set(pooled.state.level, pooled.memory.level.used);
    expect(pooled.memory.level.used).toBe(levelBytes.get(pooled.state.level));
    if (second === 600) warmBytes = liveHeapBytes();
  }
  expect(pooled.state.seed).toBeGreaterThan(10);
  expect(liveHeapBytes() - warmBytes).toBeLessThan(FLAT_BYTES);
  expectFullCapacity(pooled);
});

function growthOverLoads(loads: number, afterEach: (game: Game) => void) {
  const [pooled, heap] = bothModes();
  const { used } = pooled.memory.level;
  const gauges = pooled.memory.gauges.length;
  let warmBytes = 0;
  for (let load = 1; load <= loads; load++) {
    for (const game of [pooled, heap]) {
      game.restart(load);
      game.loadLevel(load % LEVELS.length);
      run(game, 200);
    }
    expect(heap.checksum(), `load ${load}`).toBe(pooled.checksum());
    expectFullCapacity(pooled);
    afterEach(pooled);
    if (load === loads / 10) warmBytes = liveHeapBytes();
  }
  const growth = liveHeapBytes() - warmBytes;
  pooled.restart();
  expect([pooled.memory.level.used, pooled.memory.gauges.length]).toEqual([used, gauges]);
  return growth;
}

test('1,000 level loads: the storages agree, no capacity is lost and the heap stays flat', () => {
  expect(growthOverLoads(1000, () => {})).toBeLessThan(FLAT_BYTES);
});

test('control: keeping each level alive shows as growth', () => {
  const kept = [];
  expect(growthOverLoads(200, (game) => kept.push(game.storage))).toBeGreaterThan(FLAT_BYTES);
  expect(kept.length).toBe(200);
});
