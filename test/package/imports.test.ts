import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseSync } from 'vite';
import { expect, test } from 'vitest';
import { repoPath } from '../support/site.js';

/** What each folder of src may import: other folders, packages, and `node:` for Node's own modules. */
const ALLOWED = {
  core: [],
  bitecs: ['src/core', 'bitecs'],
  draw: ['src/core'],
  pixi: ['src/core', 'src/draw', 'pixi.js'],
  three: ['src/core', 'src/draw', 'three'],
  phaser: ['src/core', 'src/draw', 'phaser'],
  profiler: ['src/core'],
  hud: ['src/core', 'src/profiler'],
  testing: ['src/core', 'node:'],
  cli: [
    'src/core',
    'src/profiler',
    'node:',
    'playwright-core',
    '@babel/parser',
    '@babel/types',
    '@jridgewell/trace-mapping',
    'picomatch',
    'uplot',
  ],
  formulas: ['src/core'],
  plugin: [
    'src/core',
    'node:',
    'unplugin',
    'magic-string',
    '@babel/parser',
    '@babel/traverse',
    '@babel/types',
    '@jridgewell/trace-mapping',
  ],
  vite: ['src/plugin'],
  esbuild: ['src/plugin'],
  rollup: ['src/plugin'],
  webpack: ['src/plugin'],
  playwright: ['src/core', 'src/profiler', 'src/cli', 'playwright-core'],
};

/** The core's layers. Each imports only from itself and from lower ones, and what is not named here is in the lowest. */
const CORE_LAYERS = [
  [/^src\/core\/index\.ts/, 4],
  [/^src\/core\/(formulas|grid|snapshots)\//, 3],
  [/^src\/core\/(objects\/frame-objects|scratch|registration)\.ts/, 2],
  [/^src\/core\/frame-memory\.ts/, 1],
];

function importsOf(file: string, source: string) {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  return [
    ...[...staticImports, ...staticExports.flatMap(({ entries }) => entries)].flatMap(
      (entry) => entry.moduleRequest?.value ?? [],
    ),
    // One that is not a literal loads a user's file.
    ...dynamicImports.flatMap(
      ({ moduleRequest: { start, end } }) => /^'(.*)'$/.exec(source.slice(start, end))?.[1] ?? [],
    ),
  ];
}

const readSource = (file: string) => readFileSync(repoPath(file), 'utf8');

const targetOf = (file: string, specifier: string) =>
  specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier).replace(/\.js$/, '.ts') : specifier;

const filesOf = (folder: string) =>
  readdirSync(repoPath(folder), { recursive: true })
    .map((file) => `${folder}/${file}`.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts'));

function breaksLayers(file: string, target: string) {
  if (!file.startsWith('src/core/')) return false;
  const [from, to] = [file, target].map((path) => CORE_LAYERS.find(([pattern]) => pattern.test(path))?.[1] ?? 0);
  return to > from || (from === 3 && to === 3 && file.split('/')[2] !== target.split('/')[2]);
}

function strayImports(file: string, source = readSource(file)) {
  const folder = file.split('/')[1];
  return importsOf(file, source)
    .filter((specifier) => {
      const target = targetOf(file, specifier);
      const isIn = (root: string) => `${target}/`.startsWith(root === 'node:' ? root : `${root}/`);
      return breaksLayers(file, target) || ![`src/${folder}`, ...ALLOWED[folder]].some(isIn);
    })
    .map((specifier) => `${file} imports ${specifier}`);
}

/** One cycle for each import that closes one, type-only imports included. */
function cyclesOf(sources: Map<string, string>) {
  const cycles: string[] = [];
  const finished = new Set();
  const visit = (file: string, path: string[]) => {
    if (path.includes(file)) return void cycles.push([...path.slice(path.indexOf(file)), file].join(' > '));
    if (finished.has(file) || !sources.has(file)) return;
    for (const specifier of new Set(importsOf(file, sources.get(file))))
      visit(targetOf(file, specifier), [...path, file]);
    finished.add(file);
  };
  for (const file of sources.keys()) visit(file, []);
  return cycles;
}

test('every folder of src has a rule', () => {
  const folders = readdirSync(repoPath('src')).filter((name) => !name.startsWith('.'));
  expect(folders.sort()).toEqual(Object.keys(ALLOWED).sort());
});

test.each(Object.keys(ALLOWED))('src/%s imports only what it may', (folder) => {
  const files = filesOf(`src/${folder}`);
  expect(files.length).toBeGreaterThan(0);
  expect(files.flatMap((file) => strayImports(file))).toEqual([]);
});

test('no file imports itself through others', () => {
  const files = ['src', 'demo', 'bench', 'docs/examples'].flatMap(filesOf);
  expect(cyclesOf(new Map(files.map((file) => [file, readSource(file)])))).toEqual([]);
});

test('control: each form of stray import is caught', () => {
  const source = `import { NONE } from '../core/numbers.js';
    import type { Sprite } from 'pixi.js';
    import 'node:fs';
    export * from '../hud/index.js';
    await import('bitecs');`;
  const strays = ['pixi.js', 'node:fs', '../hud/index.js', 'bitecs'];
  expect(strayImports('src/profiler/a.ts', source)).toEqual(
    strays.map((stray) => `src/profiler/a.ts imports ${stray}`),
  );
});

test("control: an import against the core's layers is caught", () => {
  const source = "import '../frame-memory.js'; import '../grid/grid.js'; import '../numbers.js';";
  const counts = ['pool', 'formulas', 'grid'].map((folder) => strayImports(`src/core/${folder}/a.ts`, source).length);
  expect(counts).toEqual([2, 1, 0]);
});

test('control: a cycle is caught, even through a type', () => {
  const sources = {
    'a.ts': "import './b.js';",
    'b.ts': "import type { A } from './a.js';",
    'c.ts': "import './a.js';",
  };
  expect(cyclesOf(new Map(Object.entries(sources)))).toEqual(['a.ts > b.ts > a.ts']);
});
