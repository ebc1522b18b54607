import { BlockPool, FrameMemory, HandleArray, List, NONE, Pool, Snapshot, TextBuilder, withScope } from 'framemem';
import { SavedWords } from '../../src/core/arena/saved-words.js';
import { pick, seededChoices } from '../core/models/choices.js';

const COLUMNS = { x: Float32Array, wide: Float64Array, byte: Uint8Array, half: Int16Array, target: HandleArray };

export const newMemory = (checked = false) => new FrameMemory({ frameBytes: 1024, levelBytes: 1 << 19, checked });

/** A level with every kind of allocator, played by random operations. All that it remembers is in its arena. */
export function buildGame(memory = newMemory()) {
  const { level } = memory;
  const counters = level.array(Int32Array, 64);
  const pools = [false, true].map(
    (keepOrder) => new Pool(level, { name: keepOrder ? 'queue' : 'swarm', capacity: 300, columns: COLUMNS, keepOrder }),
  );
  const blocks = new BlockPool(level, { blockBytes: 12, capacity: 40 });
  const listBlocks = new BlockPool(level, { name: 'lists', blockBytes: 256, capacity: 2 });
  const { words } = new SavedWords(level, 'Dice', 2);
  const lists = [
    new List(Int32Array, level),
    new List(Uint8Array, level, { name: 'path' }),
    new List(Float64Array, level),
    new List(Int16Array, listBlocks),
  ];
  const text = new TextBuilder(level);
  const blockList = new List(Int32Array, level, { name: 'blocks' });
  const rawList = new List(Int32Array, level, { name: 'raw' });
  const snapshot = new Snapshot(level);

  const operations = [
    (choose) => {
      const pool = pick(choose, pools);
      const first = pool.trySpawnMany(choose(12));
      for (let row = first; first !== NONE && row < pool.count; row++) {
        for (const name of ['x', 'wide', 'byte', 'half']) pool.columns[name][row] = choose(1000) / 3;
        if (choose(2)) pool.columns.target[row] = pool.handle(choose(pool.count));
      }
    },
    (choose) => {
      const pool = pick(choose, pools);
      for (let kills = Math.min(choose(10), pool.count); kills > 0; kills--) pool.kill(choose(pool.count));
    },
    () => memory.endTick(),
    (choose) => choose(10) === 0 && pick(choose, pools).clear(),
    (choose) => {
      const block = blocks.tryAlloc();
      if (block === NONE) return;
      level.i32[block / 4 + choose(3)] = choose(1000);
      blockList.push(block);
    },
    (choose) => {
      if (blockList.length === 0) return;
      const index = choose(blockList.length);
      blocks.free(blockList.get(index));
      blockList.swapRemove(index);
      if (choose(20) > 0) return;
      blocks.freeAll();
      blockList.clear();
    },
    (choose) => {
      const list = pick(choose, lists);
      const push = () => {
        for (let count = choose(20); count > 0 && list.length < 120; count--) list.push(choose(200));
      };
      if (choose(4)) push();
      else withScope(level, push);
    },
    (choose) => pick(choose, lists)[pick(choose, ['clear', 'free', 'sort'])](),
    (choose) => (text.length > 50 ? text.clear() : text.int(choose(1000))),
    (choose) => {
      const at = level.alloc(1 + choose(9), pick(choose, [1, 4, 16]));
      level.u8[at] = choose(256);
      rawList.push(at);
    },
    (choose) => withScope(level, () => void level.array(Uint8Array, choose(500)).fill(255)),
    (choose) => counters[choose(64)]++ + words[choose(2)]++,
  ];

  function step(tick: number) {
    const choose = seededChoices(Math.imul(tick + 1, 0x9e3779b1));
    for (let count = 0; count < 3; count++) pick(choose, operations)(choose);
  }

  /** Everything that the game can see, without changing it. */
  const observe = () => ({
    used: level.used,
    counters: [...counters, ...words],
    pools: pools.map((pool) => ({
      live: pool.liveCount,
      columns: Object.values(pool.columns).map((column) => [...column.subarray(0, pool.count)]),
      rows: Array.from({ length: pool.count }, (_, row) => [pool.isAlive(row), pool.rowOf(pool.columns.target[row])]),
    })),
    blocks: blocks.leaks().map(({ offset }) => [offset, ...level.u8.subarray(offset, offset + 12)]),
    listBlocks: listBlocks.used,
    lists: [...lists, blockList].map((list) => [list.capacity, ...list.view()]),
    text: text.toString(),
    raw: [...rawList.view()].map((at) => [at, level.u8[at]]),
  });

  /** What comes next: a handle, a block, an offset, and the handles of a new pool. */
  function future() {
    for (const pool of pools) pool.clear();
    const late = new Pool(level, { capacity: 1, columns: {} });
    return [...[...pools, late].map((pool) => pool.handle(pool.spawn())), blocks.tryAlloc(), level.alloc(1)];
  }

  return { memory, pools, blocks, lists, snapshot, step, observe, future };
}

export function play(game: ReturnType<typeof buildGame>, from: number, to: number) {
  for (let tick = from; tick < to; tick++) game.step(tick);
  return game;
}

export function checksumOf({ snapshot }: ReturnType<typeof buildGame>) {
  snapshot.save();
  return snapshot.checksum();
}
