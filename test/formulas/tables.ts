import { Arena, FrameMemory, Pool, ROW_ABSENT, ROW_ALIVE, ROW_KILLED } from 'framemem';

export const BACKENDS = ['simd', 'javascript'] as const;

/** A fresh arena in which formulas run on that back end. Both have one name, from which handles follow. */
export const arenaFor = (backend: string, bytes = 1 << 20, checked = false): Arena =>
  backend === 'simd'
    ? new FrameMemory({ frameBytes: 4096, levelBytes: bytes, checked }).level
    : new Arena({ bytes, name: 'level', checked });

export function poolOf(arena: Arena, columns, rows: number, capacity = rows) {
  const pool = new Pool(arena, { capacity, columns });
  pool.spawnMany(rows);
  return pool;
}

/** A table as a user might write it: any first row, absent rows, and columns that touch each other. */
export function looseTable(arena: Arena, schema, states: number[], firstRow = 0) {
  const endRow = firstRow + states.length;
  const rowStates = arena.array(Uint8Array, endRow);
  rowStates.set(states, firstRow);
  const types = Object.entries(schema).sort(([, a], [, b]) => b.BYTES_PER_ELEMENT - a.BYTES_PER_ELEMENT);
  const block = arena.array(Uint8Array, 4 * endRow * types.length + 16);
  let at = block.byteOffset + (-block.byteOffset & 3);
  const columns = {};
  for (const [name, type] of types) {
    columns[name] = new type(arena.buffer, at, endRow);
    at += columns[name].byteLength;
  }
  const { lifetime } = new Pool(arena, { capacity: 1, columns: { unused: Uint8Array } });
  const count = states.filter((state) => state !== ROW_ABSENT).length;
  const killMany = (rows, killed) => {
    for (const row of rows.subarray(0, killed)) {
      if (rowStates[row] !== ROW_ALIVE) throw new Error(`Row ${row} is not alive.`);
      rowStates[row] = ROW_KILLED;
    }
  };
  return {
    name: 'loose',
    label: 'Loose',
    arena,
    lifetime,
    columns,
    firstRow,
    endRow,
    count,
    rowStates,
    rowVersion: 0,
    killMany,
    block,
  };
}
