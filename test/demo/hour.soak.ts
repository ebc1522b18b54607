import { getHeapCodeStatistics, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect, test } from 'vitest';
import { LEVELS } from '../../demo/game/content/levels.js';
import { Game } from '../../demo/game/game.js';
import { seconds } from '../../demo/game/units.js';
import { MODES, refusers, run } from './play.js';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');
const FLAT_BYTES = 1 << 20;

/** Compiled code is left out. V8 adds over 1 MB of it for loading a level, until about the 600th load. */
function liveHeapBytes() {
  collect();
  collect();
  return getHeapStatistics().used_heap_size - getHeapCodeStatistics().code_and_metadata_size;
}

const bothModes = () => MODES.map((storage) => new Game({ storage, autoplay: true, stress: 2000 }));

/** Fills the entity pools to the brim, which throws if a slot was lost. */
function expectFullCapacity({ scene: { enemies, allEnemies, pickups, allPickups } }: Game) {
  for (const [pool, query] of [
    [enemies, allEnemies],
    [pickups, allPickups],
  ] as const) {
    for (let count = query().length; count < pool.capacity; count++) pool.spawn();
    expect(query().length).toBe(pool.capacity);
  }
}

function rewindOneSecond(game: Game) {
  game.autoplay = false;
  game.input.rewind = true;
  run(game, seconds(1));
  game.autoplay = true;
}

test('one hour of play, with rewinds: the storages agree, nothing is refused and the heap stays flat', () => {
  const [pooled, heap] = bothModes();
  const { used } = pooled.memory.level;
  let warmBytes = 0;
  for (let second = 1; second <= 3600; second++) {
    for (const game of [pooled, heap]) {
      if (second % 20 === 0) rewindOneSecond(game);
      run(game, seconds(1));
    }
    expect(heap.checksum(), `second ${second}`).toBe(pooled.checksum());
    expect(refusers(pooled)).toEqual([]);
    expect(pooled.memory.level.used).toBe(used);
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
      game.setStress(2000);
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
  expect(growthOverLoads(50, (game) => kept.push(game.scene))).toBeGreaterThan(FLAT_BYTES);
  expect(kept.length).toBe(50);
});
