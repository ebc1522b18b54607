import { expect, test } from 'vitest';
import { EDGE_PIXELS, type Rig } from '../draw/rig.js';

// Far from the origin, where a base quad's bounds would be.
const ROWS = [
  { x: 50, y: 52, frame: 0, rotation: 0.4, scale: 2, rgb: 0xff8040, alpha: 1 },
  { x: 84, y: 60, frame: 1, rotation: -2, scale: 1, rgb: 0xffffff, alpha: 0.6 },
  { x: 56, y: 62, frame: 3, rotation: 1, scale: 1.5, rgb: 0xffffff, alpha: 0.8 },
  { x: 70, y: 90, frame: 2, rotation: 0.2, scaleX: -1.5, scaleY: 0.8, opacity: 0.7 },
];

/** Each step changes `view` or its `parent`, and the picture is compared after every step. */
const SCENES = {
  'its own transform': [
    ({ view }) => view.position.set(9, -7),
    ({ view }) => view.updateTransform({ rotation: 0.3, scaleX: 1.2, scaleY: 0.7, skewX: 0.2, pivotX: -8 }),
  ],
  "a parent's transform": [({ parent }) => parent.updateTransform({ x: 128, scaleX: -1 })],
  'alpha and tint': [
    ({ view }) => Object.assign(view, { alpha: 0.6, tint: 0x80ff40 }),
    ({ parent }) => Object.assign(parent, { alpha: 0.7, tint: 0xff80ff }),
  ],
  'blend modes': [
    ({ parent }) => Object.assign(parent, { blendMode: 'add' }),
    ({ view }) => Object.assign(view, { blendMode: 'multiply' }),
  ],
  visibility: [
    ({ parent }) => Object.assign(parent, { visible: false }),
    ({ parent }) => Object.assign(parent, { visible: true }),
    ({ view }) => Object.assign(view, { renderable: false }),
  ],
  'order among batched sprites': [
    ({ parent, block }) => parent.addChild(block(55, 40, 10, 50)),
    ({ parent, view }) => parent.addChild(view),
  ],
  'a stencil mask': [
    ({ view, stage, pixi }) => view.setMask({ mask: stage.addChild(new pixi.Graphics().rect(0, 0, 56, 99).fill()) }),
  ],
  'an alpha mask': [({ parent, stage, block }) => parent.setMask({ mask: stage.addChild(block(0, 0, 56, 99)) })],
  'being a mask': [({ view, stage, block }) => stage.addChild(block(0, 0, 128, 128)).setMask({ mask: view })],
  "a parent's filter": [
    ({ parent, grey }) => Object.assign(parent, { filters: [grey] }),
    ({ view }) => view.position.set(-20, 30),
  ],
  'its own filter': [({ view, grey }) => Object.assign(view, { filters: [grey] })],
  'render groups': [
    ({ parent }) => Object.assign(parent, { isRenderGroup: true, x: 12, alpha: 0.7, tint: 0x80ffff }),
    ({ view }) => Object.assign(view, { isRenderGroup: true, y: 12, alpha: 0.7 }),
    ({ view }) => {
      Object.assign(view, { isRenderGroup: false, y: -12 });
      // Pixi leaves the colours of a dissolved group's children stale until they change.
      for (const sprite of view.children) sprite.alpha -= 1e-6;
    },
    ({ view, stage }) => stage.addChild(view),
  ],
  'a render layer': [
    ({ view, stage, pixi }) => stage.addChildAt(new pixi.RenderLayer(), 0).attach(view),
    ({ view }) => view.position.set(-40, -20),
  ],
  'a render texture': [
    ({ view, stage, pixi, renderer }) => {
      const target = pixi.RenderTexture.create({ width: 128, height: 128 });
      renderer.render({ container: view.parent, target });
      stage.addChild(new pixi.Sprite({ texture: target, x: -30, y: 30 }));
    },
  ],
  cacheAsTexture: [({ parent }) => Object.assign(parent, { x: 10 }).cacheAsTexture(true)],
};

export function container({ run }: Rig) {
  test.each(Object.keys(SCENES))('looks like a container of sprites under %s', async (scene) => {
    const steps = await run(
      (kit, { rows, sources }) => {
        const { pixi, renderer } = kit;
        const grey = new pixi.ColorMatrixFilter();
        grey.desaturate();
        const block = (x, y, width, height, tint = 0xffffff) =>
          new pixi.Sprite({ texture: pixi.Texture.WHITE, x, y, width, height, tint });
        const play = (view) => {
          const parent = kit.stageOf(view);
          const stage = kit.stageOf(block(0, 0, 128, 56, 0x405060), parent);
          const shots = [kit.shoot(stage)];
          for (const source of sources) {
            new Function(`return ${source}`)()({ view, parent, stage, pixi, renderer, grey, block });
            shots.push(kit.shoot(stage));
          }
          return shots;
        };
        const options = { pool: kit.poolOf(rows), texture: kit.atlas, columns: kit.ALL_ROLES, anchor: 0.5 };
        const actual = play(new kit.PoolSprites(options));
        const expected = play(kit.spritesOf(rows, { anchor: 0.5 }));
        return sources.map((_, step) => ({
          differences: actual[step + 1].differences(expected[step + 1]),
          changed: actual[step + 1].differences(actual[step]),
        }));
      },
      { rows: ROWS, sources: SCENES[scene].map(String) },
    );
    for (const { differences, changed } of steps) {
      expect(differences).toBeLessThanOrEqual(EDGE_PIXELS);
      expect(changed).toBeGreaterThan(30);
    }
  });

  test('roundPixels snaps the corners to pixels', async () => {
    const differences = await run((kit) => {
      const shoot = (x, roundPixels) =>
        kit.shoot(kit.stageOf(kit.squares(kit.poolOf([{ x, y: 20 }]), { texture: kit.atlas, roundPixels })));
      return [true, false].map((roundPixels) => shoot(20.4, roundPixels).differences(shoot(20, false)));
    });
    expect(differences[0]).toBe(0);
    expect(differences[1]).toBeGreaterThan(10);
  });

  test.each(['the canvas', 'generateTexture', 'a filter', 'a turned filterArea'])(
    'turned and trimmed rows look like sprites through %s, with and without roundPixels',
    async (way) => {
      const results = await run((kit, way) => {
        const { AlphaFilter, Rectangle, Sprite } = kit.pixi;
        const rows = kit.crowd(12).map((row) => ({ ...row, x: row.x / 2 + 32, y: row.y / 2 + 32 }));
        const shoot = (view) => {
          if (way === 'generateTexture') return kit.shoot(new Sprite(kit.renderer.generateTexture(view)));
          if (way !== 'the canvas') view.filters = [new AlphaFilter()];
          // In a filter Pixi rounds to a grid that depends on the filter's area, and it finds a smaller area for the
          // sprites of a turned container than for any one turned view.
          if (way === 'a turned filterArea')
            Object.assign(view, { rotation: 0.1, filterArea: new Rectangle(0, 0, 120, 120) });
          return kit.shoot(kit.stageOf(view));
        };
        return [false, true].map((roundPixels) => {
          const options = { texture: kit.atlas, anchor: 0.5, roundPixels };
          const shot = shoot(kit.squares(kit.poolOf(rows), options));
          return { lit: shot.lit, differences: shot.differences(shoot(kit.spritesOf(rows, options))) };
        });
      }, way);
      for (const { lit, differences } of results) {
        expect(lit).toBeGreaterThan(1000);
        expect(differences).toBeLessThanOrEqual(4);
      }
    },
  );

  test('its bounds are those of sprites, with turned, mirrored and trimmed frames', async () => {
    const errors = await run((kit) => {
      const scenes = [kit.crowd(50), ...kit.crowd(12).map((row) => [row])];
      return scenes.flatMap((rows) => {
        const ours = kit.squares(kit.poolOf(rows), { texture: kit.atlas }).getBounds();
        const theirs = kit.spritesOf(rows).getBounds();
        return ['minX', 'minY', 'maxX', 'maxY'].map((edge) => Math.abs(ours[edge] - theirs[edge]));
      });
    });
    expect(Math.max(...errors)).toBeLessThan(1e-9);
  });

  test('culling and a filter follow the rows as they move', async () => {
    const result = await run((kit) => {
      const pool = kit.poolOf([{ y: 60, scale: 4 }]);
      const sprites = kit.squares(pool, { cullable: true, x: -500 });
      const stage = kit.stageOf(new kit.pixi.Container({ children: [sprites], filters: [new kit.pixi.AlphaFilter()] }));
      return [600, 0, 520].map((x) => {
        pool.columns.x[0] = x;
        kit.pixi.Culler.shared.cull(stage, kit.renderer.screen, false);
        return [sprites.culled, kit.shoot(stage).lit];
      });
    });
    expect(result).toEqual([
      [false, 16],
      [true, 0],
      [false, 16],
    ]);
  });

  test("its bounds and its parent's are never stale, and leave out rows that are not drawn", async () => {
    const boxes = await run((kit) => {
      const pool = kit.poolOf([
        { x: 10, y: 20, scale: 4, vx: 8 },
        { x: 50, y: 60, scale: -10 },
        { x: 900, scale: 0 },
        { x: 900, frame: 1 },
        { x: Number.NaN, y: 900 },
      ]);
      const sprites = kit.squares(pool, { columns: { ...kit.ALL_ROLES, rotation: undefined } });
      const parent = kit.stageOf(sprites);
      const steps = [() => {}, () => pool.kill(1), () => Object.assign(sprites, { timeOffset: 1 }), () => pool.clear()];
      return steps.map((step) => {
        step();
        const all = [sprites.getBounds(), sprites.getLocalBounds(), parent.getLocalBounds()];
        return [...new Set(all.map(({ x, y, width, height }) => `${x},${y} ${width}x${height}`))].join();
      });
    });
    expect(boxes).toEqual(['10,20 40x40', '10,20 4x4', '18,20 4x4', '0,0 0x0']);
  });

  test('takes the container options, width included', async () => {
    const result = await run((kit) => {
      const parent = kit.stageOf();
      const sprites = kit.squares(kit.poolOf([{ scale: 5 }]), {
        columns: { x: 'x', y: 'y', scale: 'scale' },
        parent,
        width: 20,
        x: 3,
      });
      return [sprites.label, sprites.scale.x, kit.shoot(parent).lit];
    });
    expect(result).toEqual(['rows', 4, 100]);
  });

  test('a point hits where a sprite of the same row would be hit', async () => {
    const result = await run((kit, rows) => {
      const options = { texture: kit.atlas, anchor: { x: 0.2, y: 0.7 } };
      const pool = kit.poolOf([...rows, { x: 9, y: 9 }, { x: 20, y: 20, scale: 0 }]);
      pool.kill(rows.length);
      const sprites = kit.squares(pool, options);
      const { children } = kit.spritesOf(rows, options);
      const tally = { hits: 0, disagreements: 0 };
      for (let at = 0; at < 128 * 128; at++) {
        const point = { x: (at % 128) + 0.1, y: (at >> 7) + 0.1 };
        const hit = sprites.containsPoint(point);
        if (hit) tally.hits++;
        if (hit !== children.some((sprite) => sprite.containsPoint(sprite.toLocal(point)))) tally.disagreements++;
      }
      return tally;
    }, ROWS);
    expect(result.hits).toBeGreaterThan(500);
    expect(result.disagreements).toBe(0);
  });
}
