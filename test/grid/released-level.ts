import type * as Core from 'framemem';

/**
 * The level of fixtures/*.snapshot, which 0.2.0 saved. Its raw allocations load only if every grid claims what it did then.
 */
export function buildReleasedLevel({ FrameMemory, Grid, Pool, Snapshot }: typeof Core, checked: boolean) {
  const { level } = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 18, checked });
  const columns = { x: Float32Array, y: Float32Array, size: Float32Array, tile: Int16Array };
  const ships = new Pool(level, { name: 'ships', capacity: 107, columns });
  const grids = [{}, { radius: 'size' }, { y: 'tile' }, { radius: 'tile' }].map(
    (options) => new Grid(ships, { x: 'x', y: 'y', cellSize: 16, ...options }),
  );
  const tiles = level.array(Uint8Array, 5);
  return { ships, grids, tiles, snapshot: new Snapshot(level) };
}
