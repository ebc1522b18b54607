import { FrameMemory, LifetimeError, Pool } from 'framemem';
import { PoolSprites, packColor } from 'framemem/pixi';
import { Container, RendererType, Texture, TextureSource } from 'pixi.js';
import { expect, test, vi } from 'vitest';

// Pixi reads this as it loads, and Node 20 has none.
vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));

const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
const columns = { x: Float32Array, y: Float32Array, age: Float64Array, color: Uint32Array };
const createPool = () => new Pool(memory.level, { name: 'sparks', capacity: 4, columns });
const create = (options) =>
  new PoolSprites({
    pool: options.pool ?? createPool(),
    texture: Texture.WHITE,
    columns: { x: 'x', y: 'y' },
    ...options,
  });

test.each([
  [{ columns: { x: 'x' } }, 'columns.y is undefined. Name one of its columns: x, y, age, color.'],
  [{ columns: undefined }, 'columns.x is undefined'],
  [{ columns: { x: 'x', y: 'Y' } }, 'PoolSprites of Pool "sparks": columns.y is "Y".'],
  [{ columns: { x: 'x', y: 'toString' } }, 'columns.y is "toString".'],
  [{ columns: { x: new Float32Array(4), y: 'y' } }, 'columns.x is an array. Name one'],
  [{ columns: { x: 'x', y: 'age' } }, 'columns.y names "age", which is Float64Array. Declare it as Float32Array.'],
  [{ columns: { x: 'x', y: 'y', color: 'x' } }, 'Declare it as Uint32Array.'],
  [{ columns: { x: 'x', y: 'y', tint: 'color' } }, 'columns.tint is not a role. The roles are x, y, rotation'],
  [{ texture: [] }, 'the texture array is empty'],
  [{ texture: undefined }, 'texture is missing or destroyed'],
  [{ texture: [Texture.WHITE, undefined] }, 'texture[1] is missing or destroyed'],
  [{ texture: [Texture.WHITE, new Texture({ source: new TextureSource() })] }, 'texture[1] has another source'],
])('bad options %# are refused before the scene changes', (options, message) => {
  const parent = new Container();
  expect(() => create({ ...options, parent })).toThrow(message);
  expect(parent.children).toEqual([]);
});

test('a dead pool is refused', () => {
  const pool = createPool();
  memory.unloadLevel();
  expect(() => create({ pool })).toThrow(LifetimeError);
});

test.each([
  [{ type: RendererType.WEBGL, context: { webGLVersion: 1 } }, 'cannot draw on WebGL 1'],
  [{ type: RendererType.CANVAS, name: 'canvas' }, 'cannot draw on canvas'],
])('a renderer without the features that it needs is named', (renderer, message) => {
  const sprites = create({});
  sprites.pool.spawn();
  expect(() => sprites.render(renderer)).toThrow(message);
});

test('a destroyed view is forgotten by its pool and its texture', () => {
  const pool = createPool();
  const texture = new Texture();
  const holders = () => [pool.onDispose.size, texture.listenerCount('update'), texture.source.listenerCount('change')];
  const sprites = create({ pool, texture });
  expect(holders()).toEqual([1, 1, 1]);
  sprites.destroy();
  expect(holders()).toEqual([0, 0, 0]);
});

test('packColor gives what the column then reads, and clamps alpha', () => {
  expect(Uint32Array.of(packColor(0x123456))[0]).toBe(0xff563412);
  expect([0.5, 0, -1, 7, Number.NaN].map((alpha) => packColor(0x123456, alpha) >>> 24)).toEqual([128, 0, 0, 255, 0]);
});
