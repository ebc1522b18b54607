import { expect, test } from 'vitest';
import { EDGE_PIXELS, type Rig } from '../draw/rig.js';

export function tables({ run }: Rig) {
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
          quads: Math.max(...log.draws),
          lit: shot.lit,
          differences: shot.differences(kit.shoot(kit.stageOf(dense))),
          measures: [sprites, dense].map((view) => [`${view.getBounds()}`, hits(view)]),
        };
      },
      { firstRow, step, type, sorted },
    );
    expect(result.lit).toBeGreaterThan(1000);
    expect(result.differences).toBe(0);
    expect(result.quads).toBeLessThanOrEqual(20);
    expect(result.measures[0]).toEqual(result.measures[1]);
  });

  test('several tables with their own roles, frames and anchors are drawn in one order, in one call', async () => {
    const result = await run(async (kit) => {
      const page = await kit.createAtlas(140);
      const texture = [...kit.atlas, ...page];
      const crowd = kit.crowd(40);
      const units = crowd.slice(0, 20);
      const trees = crowd.slice(20, 39).map(({ x, y, order, frame }) => ({ x, y, order, frame }));
      const hero = [{ x: 60, y: 60, order: 0 }];
      // The next table's first frame is not a fifth one of this table.
      const pools = [
        kit.poolOf([...units, { x: 64, y: 64, scale: 9, frame: 4 }]),
        kit.tableOf(trees, { firstRow: 3, step: 2 }),
        kit.poolOf(hero),
      ];
      const place = { x: 'x', y: 'y', order: 'order' };
      const sprites = new kit.PoolSprites({
        texture: kit.atlas,
        anchor: 0.5,
        pools: [
          { pool: pools[0], columns: { ...kit.ALL_ROLES, ...place } },
          { pool: pools[1], columns: { ...place, frame: 'frame' }, texture: page, anchor: { x: 0.5, y: 1 } },
          { pool: pools[2], columns: place, texture: page[1] },
        ],
      });
      const all = [
        ...units,
        ...trees.map((tree) => ({ ...tree, frame: tree.frame + 4, anchor: { x: 0.5, y: 1 } })),
        { ...hero[0], frame: 5 },
      ];
      const expected = (sorted) => kit.spritesOf(all, { texture, anchor: 0.5, sorted });
      const log = kit.gpuLog();
      const shot = kit.shoot(kit.stageOf(sprites));
      const draws = log.draws.filter((quads) => quads > 1);
      const [ours, theirs] = [sprites, expected()].map((view) => view.getBounds());
      return {
        draws,
        differences: shot.differences(kit.shoot(expected(true))),
        control: shot.differences(kit.shoot(expected(false))),
        boundsError: Math.max(...['minX', 'minY', 'maxX', 'maxY'].map((edge) => Math.abs(ours[edge] - theirs[edge]))),
        hits: [60, 200].map((x) => sprites.containsPoint({ x, y: 60 })),
      };
    });
    expect(result).toMatchObject({ draws: [41], hits: [true, false] });
    expect(result.differences).toBeLessThanOrEqual(EDGE_PIXELS);
    expect(result.control).toBeGreaterThan(500);
    expect(result.boundsError).toBeLessThan(1e-9);
  });

  test('tables without an order are drawn in turn, and it ends with the first that dies', async () => {
    const result = await run((kit) => {
      const arena = kit.memory.createLevel({ bytes: 1 << 16 });
      const under = kit.poolOf([{ scale: 4, rgb: 0xff0000 }]);
      const over = kit.poolOf([{ scale: 2, rgb: 0x0000ff }], { arena });
      const pools = [under, over].map((pool) => ({ pool, columns: kit.ALL_ROLES }));
      const sprites = new kit.PoolSprites({ pools, texture: kit.pixi.Texture.WHITE });
      const shot = kit.shoot(kit.stageOf(sprites));
      arena.dispose();
      return [shot.at(1, 1), shot.at(3, 3), sprites.destroyed, under.liveCount];
    });
    expect(result).toEqual([[0, 0, 255], [255, 0, 0], true, 1]);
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
}
