import { afterEach, expect, test, vi } from 'vitest';

vi.stubGlobal('navigator', { userAgent: '' });
afterEach(() => vi.resetModules());

/** Makes a `PoolSprites` beside a Pixi that has been changed. */
async function createBeside(change) {
  vi.doMock('pixi.js', async (original) => change(await original()));
  const { PoolSprites } = await import('framemem/pixi');
  const { Arena, Pool } = await import('framemem');
  const { Texture } = await import('pixi.js');
  const pool = new Pool(new Arena({ bytes: 4096 }), { capacity: 1, columns: { x: Float32Array } });
  return new PoolSprites({ pool, texture: Texture.WHITE, columns: { x: 'x', y: 'x' } });
}

test.each(['7.4.3', '8.13.2', '9.0.0'])('pixi.js %s is refused by name', async (VERSION) => {
  await expect(createBeside((pixi) => ({ ...pixi, VERSION }))).rejects.toThrow(
    `PoolSprites needs pixi.js 8.14 or a later 8.x, but ${VERSION} is installed.`,
  );
});

test.each(['8.14.0', '8.100.1-dev.1'])('pixi.js %s is accepted', async (VERSION) => {
  expect((await createBeside((pixi) => ({ ...pixi, VERSION }))).destroyed).toBe(false);
});

test('a missing internal is named', async () => {
  const withoutTick = (pixi) => ({
    ...pixi,
    Sprite: class extends pixi.Sprite {
      updateTick = undefined;
    },
  });
  await expect(createBeside(withoutTick)).rejects.toThrow(
    'PoolSprites needs ViewContainer.updateTick, which pixi.js 8.',
  );
});

test('a missing render pipe is named', async () => {
  const sprites = await createBeside((pixi) => pixi);
  expect(() => sprites.collectRenderablesSimple({}, { renderPipes: {} })).toThrow('renderer.renderPipes.customRender');
});

test('it imports only values that Pixi 7 exports too, so that the refusal can be reached', async () => {
  const inPixi7 = ['Buffer', 'Container', 'Geometry', 'Shader', 'Sprite', 'State', 'Texture', 'VERSION'];
  const sources = import.meta.glob('../../src/pixi/*.ts', { query: '?raw', import: 'default', eager: true });
  const imported = Object.values(sources)
    .flatMap((source) => source.match(/^import \{([^}]*)\} from 'pixi.js'/m)?.[1].split(',') ?? [])
    .map((name) => name.trim())
    .filter((name) => name && !name.startsWith('type '));
  expect([...new Set(imported)].sort()).toEqual(inPixi7);
});
