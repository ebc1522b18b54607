// The same work for Node and for browsers, on any build of the library.

import type * as Core from 'framemem';

/** Where the tables lie and what they hold, and the back end that follows from that. */
export const KINDS = {
  SIMD: { type: Float32Array, backend: 'simd' },
  'SIMD on integers': { type: Int16Array, backend: 'simd' },
  JavaScript: { type: Float32Array, isPlain: true, backend: 'javascript' },
  'JavaScript on integers': { type: Int16Array, isPlain: true, backend: 'javascript' },
  '64-bit floats': { type: Float64Array, backend: 'javascript' },
};

/** Every call, with computed floats and killed rows. `digest` follows the counts, or with `notesRows` every row. */
export function workOf({ Arena, FrameMemory, Grid, Grid3D, List, Pool }: typeof Core, kind: string, notesRows = false) {
  const { type, isPlain } = KINDS[kind];
  const memory = new FrameMemory({ frameBytes: 1 << 20, levelBytes: 1 << 20 });
  const arena = isPlain ? new Arena({ bytes: 1 << 20 }) : memory.level;
  const first = new List(Int32Array, memory.frame);
  const second = new List(Int32Array, memory.frame);
  const array = new Int32Array(2000);
  const digest = new Int32Array(1);

  function swarm(capacity: number, options: object, Class = Grid) {
    const pool = new Pool(arena, { capacity, columns: { x: type, y: type, z: type, size: type } });
    const { x, y, z, size } = pool.columns;
    for (let row = pool.spawnMany(capacity); row < capacity; row++) {
      x[row] = ((row * row * 7919) % 2003) / 10 - 100;
      y[row] = ((row * 1277) % 1999) / 10 - 100;
      z[row] = (row % 53) * 0.7;
      size[row] = row === 5 ? 120.5 : (row % 7) / 2;
    }
    const grid = new Class(pool, { x: 'x', y: 'y', cellSize: 16.5, ...options });
    grid.rebuild();
    return { pool, x, y, grid };
  }

  const shots = swarm(150, {});
  const ships = swarm(30, { radius: 'size' });
  const few = swarm(13, { cellSize: 40 });
  const stars = swarm(60, { z: 'z', radius: 'size' }, Grid3D);
  // Of one type for every kind, so that the steps themselves stay optimised.
  const [x, y] = [shots.x, shots.y].map((column) => Float32Array.from(column));
  const isOdd = (row: number) => row % 2 === 1;
  const note = (value: number) => {
    digest[0] = Math.imul(digest[0] & 0xffffff, 31) + value;
  };
  const noteRows = (count: number) => {
    for (let index = 0; index < count; index++) note(first.get(index));
  };
  const noteAnswer = notesRows ? noteRows : note;

  // Each is measured alone, since V8 inlines only so much into one function, and boxes the floats of the calls that are left.
  const work = {
    tick() {
      shots.grid.rebuild();
      ships.grid.rebuild();
      stars.grid.rebuild();
      shots.grid.pairsWith(ships.grid, 0.5, first, second);
      noteAnswer(shots.grid.pairs(14.5, first, array));
      noteAnswer(stars.grid.pairs(8.5, first, second));
      ships.grid.pairs(0.5, first, second);
      memory.endTick();
    },
    kill: () => shots.pool.kill(0),
    pairUp() {
      for (let call = 0; call < 8; call++) {
        noteAnswer(few.grid.pairs(x[call] / 100 + 30.1, first, second));
        noteAnswer(few.grid.pairsWith(shots.grid, y[call] / 100 + 9.1, first, second));
      }
    },
    lookAround() {
      for (let row = 0; row < 15; row++) {
        noteAnswer(shots.grid.within(x[row] + 0.25, y[row] + 0.5, row * 1.1, first));
        note(ships.grid.nearest(x[row] + 0.25, y[row] + 0.5, row * 9.1));
      }
    },
    aim() {
      for (let row = 0; row < 15; row++) {
        noteAnswer(ships.grid.along(x[row] + 0.25, y[row] + 0.5, x[row] + 30.5, y[row] - 9.5, row * 0.3, first));
        note(shots.grid.nearest(x[row] + 0.25, y[row] + 0.5, row * 9.1, isOdd));
      }
    },
    lookAroundIn3D() {
      for (let row = 0; row < 15; row++) {
        noteAnswer(stars.grid.within(x[row] + 0.25, y[row] + 0.5, row * 0.7, row * 1.1, first));
        note(stars.grid.nearest(x[row] + 0.25, y[row] + 0.5, row * 0.7, row * 9.1, isOdd));
      }
    },
    aimIn3D() {
      for (let row = 0; row < 15; row++) {
        noteAnswer(
          stars.grid.along(x[row] + 0.25, y[row] + 0.5, 0.5, x[row] + 30.5, y[row] - 9.5, row * 1.7, 2.5, first),
        );
      }
    },
  };
  const kept = [array];
  const control = () => {
    kept[0] = first.view();
  };
  return { work, digest, backend: shots.grid.backend, control };
}

export function digestOf(core: typeof Core, kind: string) {
  const { work, digest, backend } = workOf(core, kind, true);
  for (const step of Object.values(work)) step();
  return { backend, digest: digest[0] };
}
