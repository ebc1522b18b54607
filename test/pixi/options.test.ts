import { readFile } from 'node:fs/promises';
import { FrameMemory, LifetimeError, Pool } from 'framemem';
import { PoolSprites } from 'framemem/pixi';
import {
  Assets,
  Cache,
  Container,
  extensions,
  Sprite,
  Spritesheet,
  spritesheetAsset,
  Texture,
  TextureSource,
} from 'pixi.js';
import { expect, test, vi } from 'vitest';

// Pixi reads this as it loads, and Node 20 has none.
vi.hoisted(() => vi.stubGlobal('navigator', { userAgent: '' }));

const OPTION_FILES = [
  'scene/container/Container',
  'events/FederatedEventTarget',
  'accessibility/accessibilityTarget',
  'culling/cullingMixin',
  ...['cacheAsTexture', 'effects', 'find', 'measure', 'onRender', 'sort'].map(
    (name) => `scene/container/container-mixins/${name}Mixin`,
  ),
];

const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
const columns = { x: Float32Array, y: Float32Array, age: Float64Array, color: Uint32Array };
const XY = { x: 'x', y: 'y' };
const createPool = () => new Pool(memory.level, { name: 'sparks', capacity: 4, columns });
const create = (options) =>
  new PoolSprites({
    pool: options.pool ?? createPool(),
    texture: Texture.WHITE,
    columns: { x: 'x', y: 'y' },
    ...options,
  });
const pageOf = (options) => new Texture({ source: new TextureSource(options) });

test.each([
  [{ columns: { x: 'x' } }, 'columns.y is undefined. Name one of its columns: x, y, age, color.'],
  [{ columns: undefined }, 'columns.x is undefined'],
  [{ columns: { x: 'x', y: 'Y' } }, 'PoolSprites of Pool "sparks": columns.y is "Y".'],
  [{ columns: { x: 'x', y: 'toString' } }, 'columns.y is "toString".'],
  [{ columns: { x: new Float32Array(4), y: 'y' } }, 'columns.x is an array. Name one'],
  [{ columns: { x: 'x', y: 'age' } }, 'columns.y names "age", which is Float64Array. Declare it as Float32Array.'],
  [{ columns: { x: 'x', y: 'y', color: 'x' } }, 'Declare it as Uint32Array.'],
  [{ columns: { x: 'x', y: 'y', tint: 'color' } }, 'columns.tint is not a role.'],
  [{ columns: { x: 'x', y: 'y', scalex: 'x' } }, 'Did you mean "scaleX"?'],
  [{ columns: { x: 'x', y: 'y', order: 'color' } }, 'Declare it as Float32Array.'],
  [{ ancor: 0.5 }, 'PoolSprites has no option "ancor". Did you mean "anchor"?'],
  [{ blendmode: 'add' }, 'Did you mean "blendMode"?'],
  [{ children: [] }, 'has no option "children"'],
  [{ pool: { x: new Float32Array(4) } }, 'a table'],
  [{ texture: [] }, 'the texture array is empty'],
  [{ texture: undefined }, 'texture is missing or destroyed'],
  [{ texture: [Texture.WHITE, undefined] }, 'texture[1] is missing or destroyed'],
  [{ texture: Object.assign(Array(3), { 0: Texture.WHITE }) }, 'multi-page sheet have holes'],
  [{ anchor: 'centre' }, 'anchor must be a number or { x, y }, not "centre".'],
  [{ columns: { x: 'x', y: 'y', vx: 'x', previousY: 'y' } }, 'columns.vx and columns.previousY are alternatives'],
  [{ pools: [] }, 'takes either pool and columns, or pools'],
  [{ texture: Array.from({ length: 16 }, () => pageOf()) }, 'have 16 sources. Pack them into at most 15'],
  [{ texture: [pageOf(), pageOf({ alphaMode: 'no-premultiply-alpha' })] }, 'texture[1] has premultiplied alpha'],
])('bad options %# are refused before the scene changes', (options, message) => {
  const parent = new Container();
  expect(() => create({ ...options, parent })).toThrow(message);
  expect(parent.children).toEqual([]);
});

test.each([
  [() => [], 'pools must be an array with at least one'],
  [(pool) => [pool], 'PoolSprites: pools[0] has no option'],
  [(pool) => [{ pool, columns: XY, ancor: 1 }], 'pools[0] has no option "ancor". Did you mean "anchor"?'],
  [(pool) => [{ pool, columns: XY, texture: [] }], 'PoolSprites of Pool "sparks": the texture array is empty'],
  [(pool) => [{ columns: XY }, { pool, columns: XY }], 'a table'],
  [
    (pool) => [
      { pool, columns: { ...XY, order: 'y' } },
      { pool, columns: XY },
    ],
    'Pool "sparks" has no columns.order',
  ],
])('bad pools %# are refused', (poolsOf, message) => {
  expect(() => new PoolSprites({ pools: poolsOf(createPool()), texture: Texture.WHITE })).toThrow(message);
});

test("the way out that the error gives for a multi-page sheet's holes works", async () => {
  extensions.add(spritesheetAsset);
  const meta = { scale: 1, related_multi_packs: ['walker-1.json'] };
  const sheets = ['walk0', 'walk1'].map((name) => {
    const frames = { [name]: { frame: { x: 0, y: 0, w: 1, h: 1 } } };
    return new Spritesheet(pageOf(), { frames, animations: { walk: ['walk0', 'walk1'] }, meta });
  });
  await Promise.all(sheets.map((sheet) => sheet.parse()));
  const [sheet] = sheets;
  sheet.linkedSheets = sheets.slice(1);
  Cache.set('walker.json', sheet);
  expect(() => create({ texture: sheet.animations.walk })).toThrow(
    'Look each frame up by name instead: sheet.data.animations.walk.map((name) => Assets.get(name)).',
  );
  expect(create({ texture: sheet.data.animations.walk.map((name) => Assets.get(name)) }).destroyed).toBe(false);
});

test("Pixi's container options pass, before any renderer has started, and so do a plugin's", () => {
  Object.defineProperty(Container.prototype, 'layout', { value: null, writable: true });
  const onpointertap = () => {};
  const options = { zIndex: 3, eventMode: 'static', cullable: true, accessible: true, onpointertap, layout: 'flex' };
  expect(create(options)).toMatchObject(options);
});

test('every option that Pixi declares for a container is known', async () => {
  const files = await Promise.all(
    OPTION_FILES.map((file) => readFile(`node_modules/pixi.js/lib/${file}.d.ts`, 'utf8')),
  );
  const bodies = files
    .join('')
    .match(/^export interface (\w+Constructor|(Container|Federated|Accessible)Options)\b.*?^}/gms);
  const names = bodies
    .join('')
    .match(/(?<=^ {4})\w+(?=\??:)/gm)
    .filter((name) => name !== 'children');
  expect(names.length).toBeGreaterThan(75);
  for (const name of names) create({ [name]: undefined });
});

test('a dead pool is refused', () => {
  const pool = createPool();
  memory.unloadLevel();
  expect(() => create({ pool })).toThrow(LifetimeError);
});

test.each([
  [{ name: 'webgl', context: { webGLVersion: 1 } }, 'cannot draw on WebGL 1'],
  [{ name: 'canvas' }, 'cannot draw on canvas'],
  [
    { name: 'webgl', context: { webGLVersion: 2 } },
    'needs renderer.globalUniforms.uniformGroup._dirtyId, which pixi.js 8.',
  ],
  [{ name: 'webgpu', globalUniforms: { bindGroup: {} } }, 'needs renderer.renderPipes.uniformBatch.getArrayBindGroup'],
])('a renderer without the features that it needs is named', (renderer, message) => {
  const sprites = create({});
  sprites.pool.spawn();
  expect(() => sprites.render(renderer)).toThrow(message);
});

test('a destroyed view is forgotten by its pool and its texture', () => {
  const pool = createPool();
  const texture = new Texture();
  const others = pool.lifetime.listeners.size;
  const holders = () => [
    pool.lifetime.listeners.size - others,
    texture.listenerCount('update'),
    texture.source.listenerCount('change'),
  ];
  const sprites = create({ pool, texture });
  expect(holders()).toEqual([1, 1, 1]);
  sprites.destroy();
  expect(holders()).toEqual([0, 0, 0]);
});

test.each([0, 0.5])("with no row to draw it adds nothing to its parent's bounds, when turned by %d", (rotation) => {
  const sprites = create({ rotation });
  const parent = new Container({ children: [sprites, new Sprite({ texture: Texture.WHITE, x: 50, y: 60 })] });
  parent.isRenderGroup = true;
  parent.children[1].groupTransform.translate(50, 60);
  const corners = () =>
    [parent.getBounds(), parent.getLocalBounds(), parent.getFastGlobalBounds()].map(({ x, y }) => `${x} ${y}`);
  expect(corners()).toEqual(['50 60', '50 60', '50 60']);
  expect([sprites.width, sprites.getBounds().height]).toEqual([0, 0]);
  sprites.pool.spawn();
  expect(corners()).not.toContain('50 60');
  sprites.pool.kill(0);
  expect(corners()).toEqual(['50 60', '50 60', '50 60']);
});
