import { FrameMemory, Pool } from 'framemem';
import { expect, test } from 'vitest';
import { Batch } from '../../src/draw/batch.js';
import { HIDDEN_FROM_X } from '../../src/draw/plane.js';
import { Room } from '../../src/draw/room.js';
import { seededRandom } from './picture.js';

const memory = new FrameMemory({ frameBytes: 0, levelBytes: 4 << 20 });
const FRAMES = 3;

/** The x, scale and frame of each row that a shader would show, in its order. */
function shownBy(batch: Batch) {
  batch.prepare();
  if (batch.count === 0) return [];
  const [x, scale, frame] = ['x', 'scale', 'frame'].map((role) => {
    const { buffer, byteOffset } = batch.planes[batch.roles.indexOf(role)].words;
    return new Float32Array(buffer, byteOffset, batch.count);
  });
  const exists = (at) => frame[at] >= 0 && frame[at] < FRAMES * batch.tables.length;
  return [...x.keys()].filter((at) => x[at] < HIDDEN_FROM_X && exists(at)).map((at) => [x[at], scale[at], frame[at]]);
}

test.each([
  [1, false, false],
  [1, false, true],
  [1, true, false],
  [3, false, false],
  [3, true, false],
])('%i tables, sorted: %s, only live rows: %s, give the rows of a plain model', (count, sorted, onlyLiveRows) => {
  const random = seededRandom(count + 7);
  const whole = (below) => Math.floor(random(0, below));
  const columns = { x: Float32Array, y: Float32Array, scale: Float32Array, frame: Uint8Array };
  const tables = Array.from({ length: count }, (_, index) => {
    const table = new Pool(memory.level, { capacity: 700, columns });
    // The second table has no scale.
    const { scale, ...others } = table.columns;
    const arrays = { ...others, ...(index !== 1 && { scale }), ...(sorted && { order: others.y }) };
    return { table, arrays, firstFrame: index * FRAMES, frameCount: FRAMES };
  });
  const batch = new Batch('test', tables, { onlyLiveRows });

  for (let step = 0; step < 40; step++) {
    const { table } = tables[whole(count)];
    for (let spawns = whole(Math.min(300, 700 - table.count)); spawns > 0; spawns--) {
      const row = table.spawn();
      for (const column of Object.values(table.columns))
        column[row] = whole(column.BYTES_PER_ELEMENT > 1 ? 50 : FRAMES + 1);
    }
    for (let kills = whole(table.count * (step % 3)); kills > 0; kills--) table.kill(whole(table.count));
    if (step % 4 === 0) memory.endTick();

    const rows = tables.flatMap(({ table, arrays, firstFrame }) =>
      table
        .toObjects()
        .filter(({ frame }) => frame < FRAMES)
        .map((row) => ({ ...row, scale: arrays.scale ? row.scale : 1, frame: firstFrame + row.frame })),
    );
    if (sorted) rows.sort((first, second) => first.y - second.y);
    expect(String(shownBy(batch))).toBe(String(rows.map(({ x, scale, frame }) => [x, scale, frame])));
  }
});

test('a room spares at most a quarter, fits a texture of 4096 by 4096, and refuses more rows than that holds', () => {
  for (const planes of [2, 13, 16]) {
    const room = new Room('Sprites', planes);
    const most = Math.floor(4096 / planes) * 4096;
    for (let count = 1024; count < most * 1.1; count = Math.ceil(count * 1.1)) {
      const rows = Math.min(count, most);
      room.fit(rows, true);
      expect(room.rows >= rows && room.rows <= rows * 1.25 && room.rows === room.width * room.lines).toBe(true);
      expect(Math.max(room.width, room.lines * planes)).toBeLessThanOrEqual(4096);
    }
    expect(() => room.fit(most + 1, true)).toThrow(
      `Sprites cannot draw ${most + 1} rows: with these roles the limit is ${most}.`,
    );
  }
});
