import { TraceMap } from '@jridgewell/trace-mapping';
import { describe, expect, test } from 'vitest';
import { Outline } from '../../src/cli/sources/outline.js';
import { Owners } from '../../src/cli/sources/owners.js';
import { Script } from '../../src/cli/sources/script.js';

describe('owners', () => {
  test.each([
    ['http://localhost/src/my%20game.ts?t=1', '', 'src/my game.ts'],
    ['http://localhost/', '', 'index.html'],
    ['http://localhost/@fs/home/engine/a.ts', '', '/home/engine/a.ts'],
    ['http://localhost/@fs/C:/engine/a.ts', '', 'C:/engine/a.ts'],
    ['http://localhost/@fs/home/node_modules/three/x.js', 'three', 'three/x.js'],
    ['https://cdn.example.com/assets/game.js', '', 'assets/game.js'],
    ['http://localhost/node_modules/.pnpm/a@1/node_modules/@pixi/core/x.js', '@pixi/core', '@pixi/core/x.js'],
    ['http://localhost/node_modules/.vite/deps/pixi__js.js?v=1', 'pixi.js', '.vite/deps/pixi__js.js'],
    ['webpack://game/./node_modules/three/src/x.js', 'three', 'three/src/x.js'],
    ['https://cdn.jsdelivr.net/npm/phaser@3.80.1/dist/phaser.js', 'phaser', 'npm/phaser@3.80.1/dist/phaser.js'],
    ['http://localhost/vendor/howler.min.js', 'howler', 'vendor/howler.min.js'],
    ['http://localhost/libs/engine.js', 'engine', 'libs/engine.js'],
    ['http://localhost/js/lib/impact/game.js', 'impact', 'js/lib/impact/game.js'],
    ['http://localhost/js/phaser-3.80.1.min.js', 'phaser', 'js/phaser-3.80.1.min.js'],
    ['http://localhost/three.module.js', 'three', 'three.module.js'],
    ['http://localhost/src/lib/player.ts', '', 'src/lib/player.ts'],
    ['http://localhost/src/vendor/tween.js', 'tween', 'src/vendor/tween.js'],
    ['http://localhost/src/ammo.js', '', 'src/ammo.js'],
    ['http://localhost/cannon.js', '', 'cannon.js'],
    ['http://localhost/js/matter.min.js', 'matter', 'js/matter.min.js'],
    ['http://localhost/libs/ammo.js', 'ammo', 'libs/ammo.js'],
    ['http://localhost/three-in-a-row.js', '', 'three-in-a-row.js'],
  ])('%s belongs to "%s"', (address, packageName, file) => {
    const origin = packageName ? 'package' : 'game';
    expect(new Owners('http://localhost/').describe(address)).toEqual({ file, packageName, origin });
  });

  test('the folders above the page say nothing', () => {
    const owners = new Owners('file:///var/lib/game/index.html');
    expect(owners.describe('file:///var/lib/game/main.js')).toEqual({
      file: 'main.js',
      packageName: '',
      origin: 'game',
    });
    expect(owners.describe('file:///home/engine/a.js').file).toBe('/home/engine/a.js');
  });

  test('globs add libraries, and claim files back', () => {
    const owners = new Owners('http://localhost/', ['engine/**', '*.bundle.js', './tools/', '!lib/mine.js']);
    const files = [
      'js/engine/a/b.js',
      'a/ui.bundle.js',
      'tools/a.js',
      'lib/theirs.js',
      '@fs/home/engine/a.js',
      'lib/mine.js',
      'engineer.js',
    ];
    const origins = files.map((file) => owners.describe(`http://localhost/${file}`).origin);
    expect(origins).toEqual(['package', 'package', 'package', 'package', 'package', 'game', 'game']);
  });
});

test.each([
  ['export function spawn() { if (a) { return |[]; } }', 'spawn'],
  ['const spawn: Spawner = async <T,>(a: T): Promise<Row> => |[a];', 'spawn'],
  ['function outer() {\nconst inner = |() => 1; }', 'outer'],
  ['function outer() {\nfunction done() { return "}"; }\nreturn |[]; }', 'outer'],
  ['class Ship { @logged move(a) { |[]; } }', 'move'],
  ['class Ship { constructor(private a) { |[]; } }', 'Ship'],
  ['class Ship { #fire() { |[]; } }', 'fire'],
  ['class Ship { guns = |[]; }', 'Ship'],
  ['game.update = function () { |[]; };', 'update'],
  ['const scene = { draw: () => |[] };', 'draw'],
  ['function plan() { rows.map((row) => |[row]); }', '(anonymous in plan)'],
  ['function done() {}\nconst rows = |[];', undefined],
  ['def spawn(): return |[] # another language', undefined],
])('the place in %j was written in %s', (marked, name) => {
  const code = marked.replace('|', '');
  const script = new Script('http://localhost/a.js', '', new Owners('http://localhost/'));
  const map = { version: 3, sources: ['a.ts'], sourcesContent: [code], names: [] };
  const before = marked.slice(0, marked.indexOf('|')).split('\n');
  script.map = new TraceMap(
    { ...map, mappings: [[[0, 0, before.length - 1, before.at(-1).length]]] },
    'http://localhost/',
  );
  expect(script.writtenAround(0)?.name).toBe(name);
});

test('code that is nested too deeply to parse has no functions, and throws nothing', () => {
  expect(new Outline(`() => ${'['.repeat(100_000)}${']'.repeat(100_000)}`, '').functionAt(9)).toBeUndefined();
});
