import { expect, test } from 'vitest';
import { onBothRenderers } from './rig.js';

onBothRenderers(({ run }) => {
  // A step of 2 is uploaded as it lies, and one of 5,000 is gathered.
  test.each([
    [1, 1, 'Uint8Array', false],
    [7, 2, 'Uint8Array', false],
    [3, 2, 'Uint16Array', false],
    [5, 5000, 'Uint16Array', false],
    [7, 2, 'Uint8Array', true],
    [2, 3, 'Float32Array', true],
  ])('a table from row %i, with a row every %i, frames in a %s, sorted: %s', async (firstRow, step, type, sorted) => {
    const result = await run(
      (kit, { firstRow, step, type, sorted }) => {
        const rows = kit.crowd(10);
        const table = kit.tableOf(rows, { firstRow, step, frame: window[type] });
        const columns = { ...kit.ALL_ROLES, order: sorted ? 'order' : undefined };
        const sprites = kit.squares(table, { texture: kit.atlas, columns });
        const dense = kit.squares(kit.poolOf(rows), { texture: kit.atlas, columns });
        const log = kit.gpuLog();
        const shot = kit.shoot(kit.stageOf(sprites));
        const hits = (view) => rows.map((_, at) => view.containsPoint({ x: 66 + at * 5, y: 66 + at * 5 }));
        return {
          instances: Math.max(...log.draws),
          lit: shot.lit,
          differences: shot.differences(kit.shoot(kit.stageOf(dense))),
          measures: [sprites, dense].map((view) => [`${view.getBounds()}`, hits(view)]),
        };
      },
      { firstRow, step, type, sorted },
    );
    expect(result.lit).toBeGreaterThan(1000);
    expect(result.differences).toBe(0);
    expect(result.instances).toBeLessThanOrEqual(20);
    expect(result.measures[0]).toEqual(result.measures[1]);
  });
});
