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

  test("draws an entity pool's entities from their stores, and not those of a pool that shares them", async () => {
    const result = await run((kit) => {
      const world = kit.createArenaWorld(kit.memory.level, { maxEntities: 64 });
      const Position = kit.createStore(world, { name: 'Position', columns: { x: Float32Array, y: Float32Array } });
      const pools = ['a', 'b'].map((name) => new kit.EntityPool(world, { name, capacity: 8, components: [Position] }));
      const columns = { x: 'x', y: 'y' };
      const sprites = kit.squares(pools[1].view({ x: Position.x, y: Position.y }), { columns });
      const stage = kit.stageOf(sprites);
      const places = [0, 1, 2, 3, 4, 5];
      const look = () => {
        const shot = kit.shoot(stage);
        return places.map((x) => (shot.at(x, 0)[0] ? '#' : '.')).join('');
      };
      const entities = places.map((x) => {
        const entity = pools[x & 1].spawn();
        Position.x[entity] = x;
        return entity;
      });
      const steps = [
        () => {},
        () => pools[1].kill(entities[3]),
        () => kit.memory.endTick(),
        () => kit.memory.unloadLevel(),
      ];
      const looks = steps.map((step) => {
        step();
        return look();
      });
      return [...looks, sprites.destroyed];
    });
    expect(result).toEqual(['.#.#.#', '.#...#', '.#...#', '......', true]);
  });

  test.each([undefined, 'order'])("carries on after a snapshot's restore, with the order %s", async (order) => {
    const differences = await run((kit, order) => {
      const pool = kit.poolOf(kit.crowd(20), { capacity: 1000 });
      const stage = kit.stageOf(kit.squares(pool, { texture: kit.atlas, columns: { ...kit.ALL_ROLES, order } }));
      const snapshot = new kit.Snapshot(kit.memory.level);
      pool.kill(3);
      snapshot.save();
      const saved = kit.shoot(stage);
      pool.clear();
      for (const row of kit.crowd(300)) kit.add(pool, row);
      const later = kit.shoot(stage);
      snapshot.restore();
      return [later, kit.shoot(stage)].map((shot) => shot.differences(saved));
    }, order);
    expect(differences[0]).toBeGreaterThan(1000);
    expect(differences[1]).toBe(0);
  });
});
