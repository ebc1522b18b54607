import { expect, test } from 'vitest';
import { EDGE_PIXELS, type Rig } from '../draw/rig.js';

export function expectAlike({ lit, differences }, leastLit = 1000) {
  expect(lit).toBeGreaterThan(leastLit);
  expect(differences).toBeLessThanOrEqual(EDGE_PIXELS);
}

export function drawing({ run, name }: Rig) {
  test.each([[undefined], [0], [{ x: 0.25, y: 1 }]])(
    'rows with every role look like images, origin %j',
    async (origin) => {
      const result = await run((kit, origin) => {
        const rows = kit.crowd(24).map((row) => ({ ...row, alpha: 0.8 }));
        const pool = kit.poolOf([{ x: 60, y: 60, frame: 4 }, { x: 60, y: 60 }, ...rows]);
        pool.kill(1);
        const sprites = kit.create(pool, { origin });
        const control = kit.compare(sprites, kit.imagesOf(rows.slice(1), { origin })).differences;
        return { ...kit.compare(sprites, kit.imagesOf(rows, { origin })), control };
      }, origin);
      expectAlike(result);
      expect(result.control).toBeGreaterThan(30);
    },
  );

  test('with only a position it shows the first of its frames, moved by its time offset', async () => {
    const results = await run((kit) => {
      const rows = kit.crowd(12).map(({ x, y }) => ({ x, y, vx: 8, vy: -4, previousX: x + 12, previousY: y - 8 }));
      const pool = kit.poolOf(rows);
      return [
        [{ vx: 'vx', vy: 'vy' }, 0.5, 4, -2],
        [{ previousX: 'previousX', previousY: 'previousY' }, -0.25, 3, -2],
      ].map(([roles, timeOffset, right, down]) => {
        const sprites = kit.create(pool, { frames: ['wide', 'square'], columns: { x: 'x', y: 'y', ...roles } });
        sprites.timeOffset = timeOffset;
        return kit.compare(sprites, kit.imagesOf(rows.map(({ x, y }) => ({ x: x + right, y: y + down, frame: 1 }))));
      });
    });
    for (const result of results) expectAlike(result);
  });

  test('several tables on several images are drawn in one order, in one call', async () => {
    const result = await run((kit) => {
      kit.scene.textures.addAtlasJSONHash('other', kit.paintSheet(140), { frames: kit.SHEET_FRAMES });
      const units = kit.crowd(20);
      const trees = kit.crowd(15).map(({ x, y, order, frame }) => ({ x, y, order, frame }));
      const place = { x: 'x', y: 'y', order: 'order', frame: 'frame' };
      const sprites = new kit.PoolSprites(kit.scene, {
        texture: 'atlas',
        pools: [
          { pool: kit.poolOf(units), columns: { ...kit.ALL_ROLES, ...place } },
          { pool: kit.tableOf(trees, { firstRow: 3, step: 2 }), columns: place, texture: 'other', origin: 1 },
        ],
      });
      const all = [...units, ...trees.map((tree) => ({ ...tree, texture: 'other', origin: 1 }))];
      const log = kit.gpuLog();
      kit.shoot(sprites);
      const draws = [...log.draws];
      const control = kit.compare(sprites, kit.imagesOf(all)).differences;
      return { ...kit.compare(sprites, kit.imagesOf(all.toSorted((a, b) => a.order - b.order))), draws, control };
    });
    expectAlike(result);
    expect(result.draws).toEqual([35]);
    expect(result.control).toBeGreaterThan(300);
  });

  test('a far frame, far coordinates and alphas out of range survive being bytes', async () => {
    const result = await run((kit) => {
      const rows = [7, -1, Number.NaN, 0.5].map((opacity, at) => ({ x: -1e6 + 20.25 * at, y: 2 ** 20 + 0.5, opacity }));
      const pool = kit.poolOf(
        rows.map((row) => ({ ...row, frame: 1000.75 })),
        { columns: { frame: Float32Array } },
      );
      const sprites = kit.create(pool, { frames: [...Array(1000).fill('wide'), 'square'] });
      const shown = [0, 3].map((at) => ({ x: 20 + 20.25 * at, y: 30.5, opacity: at ? 0.5 : 1 }));
      return kit.compare(sprites.setPosition(1e6 + 20, 30 - 2 ** 20), kit.imagesOf(shown));
    });
    expectAlike(result, 280);
  });

  test.each([16_383, 16_384, 40_000])('the last of %i rows is drawn', async (count) => {
    const result = await run((kit, count) => {
      const pool = kit.poolOf([], { capacity: count });
      pool.spawnMany(count - 1);
      kit.add(pool, { x: 100, y: 100 });
      return kit.compare(kit.create(pool), kit.imagesOf([{ x: 100, y: 100 }]));
    }, count);
    expect(result).toEqual({ lit: 144, differences: 0 });
  });

  // Phaser's shader for it needs WebGL 1.
  test.runIf(name === 'webgl')('smooth pixel art looks as it does on images', async () => {
    const result = await run((kit) => {
      const rows = kit.crowd(4).map((row) => ({ ...row, scale: 2.5 }));
      const plain = kit.shoot(kit.create(kit.poolOf(rows)));
      const texture = kit.scene.textures.get('atlas');
      texture.smoothPixelArt = true;
      const sprites = kit.create(kit.poolOf(rows));
      const result = { ...kit.compare(sprites, kit.imagesOf(rows)), control: kit.shoot(sprites).differences(plain) };
      texture.smoothPixelArt = null;
      return result;
    });
    expectAlike(result);
    expect(result.control).toBeGreaterThan(300);
  });

  test.each(['createCanvas', 'addDynamicTexture'])('it follows the size of a texture from %s', async (method) => {
    const results = await run((kit, method) => {
      const texture = kit.scene.textures[method](method, 8, 8);
      const sprites = kit.create(kit.poolOf([{ x: 60, y: 60 }]), { texture });
      const sizes = [
        [8, 8],
        [30, 8],
        [30, 20],
      ];
      return sizes.map(([width, height]) => {
        texture.setSize(width, height);
        if (texture.fill) texture.fill(0xffffff).render();
        else {
          Object.assign(texture.context, { fillStyle: 'white' }).fillRect(0, 0, width, height);
          texture.refresh();
        }
        const image = new kit.Phaser.GameObjects.Image(kit.scene, 60, 60, texture);
        return { ...kit.compare(sprites, image), width: sprites.getBounds().width };
      });
    }, method);
    expect(results).toEqual([
      { lit: 64, differences: 0, width: 8 },
      { lit: 240, differences: 0, width: 30 },
      { lit: 600, differences: 0, width: 30 },
    ]);
  });

  test('its bounds are those of images', async () => {
    const error = await run((kit) => {
      // An image's bounds ignore mirroring.
      const rows = kit.crowd(30).filter(({ scaleX, scaleY }) => scaleX > 0 && scaleY > 0);
      const boxes = [kit.create(kit.poolOf(rows)), kit.imagesOf(rows)].map((view) =>
        new kit.Phaser.GameObjects.Container(kit.scene, 5, 9, [view.setPosition(30, -20).setScale(2, -1)]).getBounds(),
      );
      return Math.max(...['x', 'y', 'width', 'height'].map((key) => Math.abs(boxes[0][key] - boxes[1][key])));
    });
    expect(error).toBeLessThan(1e-3);
  });
}
