import { expect, test } from 'vitest';
import { EDGE_PIXELS, type Rig } from '../draw/rig.js';

const BLACK = [0, 0, 0];
const RED = [255, 0, 0];
const BLUE = [0, 0, 255];

const ROWS = [
  { x: 24, y: 22, frame: 0, rotation: 0.4, scale: 1.5, rgb: 0xff8040, alpha: 1 },
  { x: 84, y: 26, frame: 1, rotation: -2, scale: 1, rgb: 0xffffff, alpha: 0.6 },
  { x: 30, y: 76, frame: 2, rotation: 0, scale: 2, rgb: 0x40ffff, alpha: 1 },
  { x: 86, y: 84, frame: 3, rotation: 1, scale: -1.5, rgb: 0xffffff, alpha: 0.8 },
  { x: 28, y: 27, frame: 3, rotation: 0, scale: 1, rgb: 0x8080ff, alpha: 0.4 },
];

export function drawing({ run }: Rig) {
  test.each([[undefined], [0.5], [{ x: 0.25, y: 1 }]])('atlas frames look like sprites, anchor %j', async (anchor) => {
    const result = await run(
      (kit, { rows, anchor }) => {
        const options = { pool: kit.poolOf(rows), texture: kit.atlas, columns: kit.ALL_ROLES, anchor };
        const shot = kit.shoot(kit.stageOf(new kit.PoolSprites(options)));
        const against = (rows) => shot.differences(kit.shoot(kit.stageOf(kit.spritesOf(rows, { anchor }))));
        return { lit: shot.lit, differences: against(rows), control: against(rows.slice(1)) };
      },
      { rows: ROWS, anchor },
    );
    expect(result.lit).toBeGreaterThan(500);
    expect(result.differences).toBeLessThanOrEqual(3);
    expect(result.control).toBeGreaterThan(100);
  });

  test('each optional role works alone, and the others take their defaults', async () => {
    const differences = await run((kit, rows) => {
      const pool = kit.poolOf(rows.map((row) => ({ ...row, vx: 8, vy: -4, scaleX: -1.5, scaleY: -0.5, opacity: 0.5 })));
      const effects = {
        none: () => ({}),
        rotation: ({ rotation }) => ({ rotation }),
        scale: ({ scale }) => ({ scale }),
        scaleX: () => ({ scaleX: -1.5 }),
        scaleY: () => ({ scaleY: -0.5 }),
        alpha: () => ({ opacity: 0.5 }),
        color: ({ rgb, alpha }) => ({ rgb, alpha }),
        frame: ({ frame }) => ({ frame }),
        vx: ({ x }) => ({ x: x + 4 }),
        vy: ({ y }) => ({ y: y - 2 }),
      };
      return Object.entries(effects).map(([role, effect]) => {
        const columns = { x: 'x', y: 'y', ...(role !== 'none' && { [role]: role }) };
        const sprites = new kit.PoolSprites({ pool, texture: kit.atlas, columns });
        sprites.timeOffset = 0.5;
        const expected = kit.spritesOf(rows.map((row) => ({ x: row.x, y: row.y, ...effect(row) })));
        return kit.shoot(kit.stageOf(sprites)).differences(kit.shoot(kit.stageOf(expected)));
      });
    }, ROWS);
    expect(Math.max(...differences)).toBeLessThanOrEqual(3);
  });

  test('alpha is clamped, and NaN is invisible', async () => {
    const reds = await run((kit) => {
      const pool = kit.poolOf([7, -1, Number.NaN].map((opacity, x) => ({ x, opacity, rgb: 0x800000 })));
      const shot = kit.shoot(kit.stageOf(kit.squares(kit.poolOf([{ scale: 9, rgb: 0x400000 }])), kit.squares(pool)));
      return [0, 1, 2].map((x) => shot.at(x, 0)[0]);
    });
    expect(reds).toEqual([0x80, 0x40, 0x40]);
  });

  test('order draws as zIndex does, follows its column, and moves no row', async () => {
    const result = await run((kit) => {
      const rows = kit.crowd(60);
      const pool = kit.poolOf(rows);
      const columns = { ...kit.ALL_ROLES, order: 'order' };
      const stage = kit.stageOf(kit.squares(pool, { texture: kit.atlas, columns }));
      const against = (rows, sorted) => kit.shoot(stage).differences(kit.shoot(kit.spritesOf(rows, { sorted })));
      const [first, control] = [against(rows, true), against(rows, false)];
      for (const [row, values] of rows.entries()) pool.columns.order[row] = values.order = -values.order;
      pool.kill(0);
      const second = against(rows.slice(1), true);
      return { first, second, control, moved: rows.some(({ x }, row) => pool.columns.x[row] !== x) };
    });
    expect(Math.max(result.first, result.second)).toBeLessThanOrEqual(EDGE_PIXELS);
    expect(result.control).toBeGreaterThan(500);
    expect(result.moved).toBe(false);
  });

  test.each([2, 15])('frames from %i pages look like sprites, in one draw call', async (pages) => {
    const result = await run(async (kit, pages) => {
      const texture = (
        await Promise.all(Array.from({ length: pages }, (_, page) => kit.createAtlas(page * 97)))
      ).flat();
      texture[4].source.scaleMode = 'nearest';
      // On whole pixels, so that no pixel's centre lies between two texels of the unfiltered page.
      const rows = kit
        .crowd(60, texture.length)
        .map(({ x, y, frame }) => ({ x: x | 0, y: y | 0, frame, scale: 2, opacity: 0.6 }));
      const stage = kit.stageOf(kit.squares(kit.poolOf(rows), { texture }));
      const log = kit.gpuLog();
      const shot = kit.shoot(stage);
      const draws = log.draws.filter((quads) => quads > 1);
      const against = (texture) => shot.differences(kit.shoot(kit.spritesOf(rows, { texture })));
      return { draws, differences: against(texture), control: against(texture.map((_, at) => texture[at % 4])) };
    }, pages);
    expect(result.draws).toEqual([60]);
    expect(result.differences).toBe(0);
    expect(result.control).toBeGreaterThan(500);
  });

  test('a page with straight alpha blends as it does for sprites', async () => {
    const differences = await run(async (kit, rows) => {
      const texture = await kit.createAtlas();
      texture[0].source.alphaMode = 'no-premultiply-alpha';
      const shot = kit.shoot(kit.stageOf(kit.squares(kit.poolOf(rows), { texture })));
      return shot.differences(kit.shoot(kit.spritesOf(rows, { texture })));
    }, ROWS);
    expect(differences).toBeLessThanOrEqual(3);
  });

  test.each(['Uint8Array', 'Uint16Array', 'Uint32Array', 'Float32Array'])('frames from a %s', async (type) => {
    const differences = await run(
      (kit, { rows, type }) => {
        const first = type === 'Uint8Array' ? 200 : 1000;
        const texture = [...Array(first).fill(kit.atlas[0]), ...kit.atlas];
        const shown = rows.map((row) => ({ ...row, frame: first + row.frame + 0.75 }));
        const missing = [texture.length, -1].map((frame) => ({ x: 60, y: 60, frame }));
        const pool = kit.poolOf([...missing, ...shown], { capacity: 7, columns: { frame: window[type] } });
        const shot = kit.shoot(kit.stageOf(new kit.PoolSprites({ pool, texture, columns: kit.ALL_ROLES })));
        return shot.differences(kit.shoot(kit.stageOf(kit.spritesOf(rows))));
      },
      { rows: ROWS, type },
    );
    expect(differences).toBeLessThanOrEqual(3);
  });

  test.each([1, 10_923, 16_384, 65_537])('the last of %i rows is a whole quad', async (count) => {
    const result = await run((kit, count) => {
      const pool = kit.poolOf([], { capacity: count });
      pool.spawnMany(count - 1);
      kit.add(pool, { x: 100, y: 100, scale: 10, rgb: 0xff0000 });
      const shot = kit.shoot(kit.stageOf(kit.squares(pool)));
      return [shot.lit, shot.at(100, 100), shot.at(109, 109)];
    }, count);
    expect(result).toEqual([100, RED, RED]);
  });

  test('a blue row that replaces a red one shows, though the count is unchanged', async () => {
    const pixels = await run((kit) => {
      const pool = kit.poolOf([{ scale: 4, rgb: 0xff0000 }]);
      const stage = kit.stageOf(kit.squares(pool));
      const before = kit.shoot(stage).at(1, 1);
      pool.kill(0);
      kit.add(pool, { scale: 4, rgb: 0x0000ff });
      kit.memory.endTick();
      return [before, kit.shoot(stage).at(1, 1)];
    });
    expect(pixels).toEqual([RED, BLUE]);
  });

  test('a killed row is never drawn, and drawing never sweeps', async () => {
    const result = await run((kit) => {
      const pool = kit.poolOf([0, 1, 2, 3, 4, 5].map((x) => ({ x, rgb: 0xff0000 })));
      const stage = kit.stageOf(kit.squares(pool));
      const look = () => {
        const shot = kit.shoot(stage);
        return `${[0, 1, 2, 3, 4, 5].map((x) => (shot.at(x, 0)[0] ? '#' : '.')).join('')} ${pool.count}`;
      };
      const steps = [
        () => {},
        () => pool.kill(1),
        () => pool.kill(4),
        () => pool.sweep(),
        () => pool.kill(0),
        () => pool.clear(),
        () => pool.kill(kit.add(pool, { x: 2 })),
        () => kit.add(pool, { x: 4 }),
      ];
      return steps.map((step) => {
        step();
        return look();
      });
    });
    expect(result).toEqual([
      '###### 6',
      '#.#### 6',
      '#.##.# 6',
      '#.##.# 4',
      '..##.# 4',
      '...... 0',
      '...... 1',
      '....#. 2',
    ]);
  });

  test('an animated scale gives the exact square in every frame', async () => {
    const areas = await run((kit) => {
      const pool = kit.poolOf([{ x: 64, y: 64 }]);
      const stage = kit.stageOf(kit.squares(pool, { anchor: 0.5 }));
      return [2, 10, 40, 0, 6].map((scale) => {
        pool.columns.scale[0] = scale;
        return kit.shoot(stage).lit;
      });
    });
    expect(areas).toEqual([4, 100, 1600, 0, 36]);
  });

  test('several draw one pool, each at its own time offset, and leave its columns alone', async () => {
    const result = await run((kit) => {
      const pool = kit.poolOf([{ x: 40, y: 40, vx: 600, vy: -300 }]);
      const [ahead, behind] = [kit.squares(pool, { tint: 0xff0000 }), kit.squares(pool, { tint: 0x0000ff })];
      ahead.timeOffset = 1 / 60;
      behind.timeOffset = -1 / 30;
      const stage = kit.stageOf(ahead, behind);
      const both = kit.shoot(stage);
      ahead.destroy();
      const one = kit.shoot(stage);
      return [both.at(50, 35), both.at(20, 50), both.at(40, 40), one.lit, pool.columns.x[0], behind.timeOffset];
    });
    expect(result).toEqual([RED, BLUE, BLACK, 1, 40, -1 / 30]);
  });

  test('a row is drawn between its previous position and its own, even when a wall has stopped it', async () => {
    const result = await run((kit) => {
      const pool = kit.poolOf([
        { x: 100, previousX: 100, vx: 20, y: 0 },
        { x: 40, previousX: 20, y: 12, previousY: 4 },
      ]);
      const moving = kit.squares(pool, { columns: { x: 'x', y: 'y', previousX: 'previousX', previousY: 'previousY' } });
      const still = { pool: kit.poolOf([{ x: 7, y: 9 }]), columns: { x: 'x', y: 'y' } };
      const pools = [still, { pool, columns: { x: 'x', y: 'y', previousX: 'previousX', previousY: 'previousY' } }];
      const together = new kit.PoolSprites({ pools, texture: kit.pixi.Texture.WHITE });
      const litPixels = (sprites, timeOffset) => {
        sprites.timeOffset = timeOffset;
        const { data } = kit.shoot(kit.stageOf(sprites));
        const lit = [];
        for (let at = 0; at < 128 * 128; at++) if (data[at * 4] > 0) lit.push(`${at % 128},${at >> 7}`);
        return `${lit.join(' ')} from ${sprites.getBounds().minX}`;
      };
      return [...[-1, -0.25, 0].map((timeOffset) => litPixels(moving, timeOffset)), litPixels(together, -0.5)];
    });
    expect(result).toEqual([
      '100,0 20,4 from 20',
      '100,0 35,10 from 35',
      '100,0 40,12 from 40',
      '100,0 30,8 7,9 from 7',
    ]);
  });

  test('follows a texture whose frame is updated, and a source whose style is replaced', async () => {
    const result = await run((kit) => {
      // On WebGPU, Pixi 8.14 can upload only a square one.
      const line = [255, 0, 0, 255, 0, 0, 255, 255];
      const resource = new Uint8Array([...line, ...line]);
      const source = new kit.pixi.BufferImageSource({ resource, width: 2, height: 2, format: 'rgba8unorm' });
      const texture = new kit.pixi.Texture({ source, frame: new kit.pixi.Rectangle(0, 0, 1, 1) });
      const stage = kit.stageOf(kit.squares(kit.poolOf([{ scale: 10 }]), { texture }));
      const blended = kit.shoot(stage).at(9, 5);
      source.style = new kit.pixi.TextureStyle({ scaleMode: 'nearest' });
      const sharp = kit.shoot(stage).at(9, 5);
      texture.frame.x = 1;
      texture.update();
      return [blended[2] > 50, sharp, kit.shoot(stage).at(0, 5)];
    });
    expect(result).toEqual([true, RED, BLUE]);
  });
}
