import { BlockPool, FrameMemory, HandleArray, List, Pool, Snapshot, TextBuilder } from 'framemem';

export const FIRST_VERSION_FILE = 'test/snapshots/fixtures/version-1.snapshot';

/** The level that the file was saved from. Its raw array and its blocks hold the library to this layout. */
export function buildFirstVersion() {
  const { level } = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 16 });
  const columns = { x: Float32Array, fuel: Float64Array, kind: Uint8Array, target: HandleArray };
  const ships = new Pool(level, { name: 'ships', capacity: 8, columns });
  const tiles = level.array(Uint8Array, 5);
  const nodes = new BlockPool(level, { name: 'nodes', blockBytes: 8, capacity: 4 });
  const path = new List(Int16Array, level, { name: 'path' });
  const line = new TextBuilder(level);

  const describe = () => ({
    ships: Array.from({ length: ships.count }, (_, row) => {
      const { x, fuel, kind, target } = ships.columns;
      return `${x[row]} ${fuel[row]} ${kind[row]} alive=${ships.isAlive(row)} target=${ships.rowOf(target[row])}`;
    }),
    tiles: tiles.join(),
    nodes: nodes.leaks().map(({ offset }) => `${nodes.indexOf(offset)}=${level.i32[offset / 4]}`),
    path: path.view().join(),
    line: line.toString(),
    next: [ships.handle(ships.spawn()), nodes.indexOf(nodes.alloc())],
  });
  return { level, ships, tiles, nodes, path, line, describe, snapshot: new Snapshot(level) };
}
