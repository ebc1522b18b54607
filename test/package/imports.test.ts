import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseSync } from 'vite';
import { expect, test } from 'vitest';
import { repoPath } from '../support/site.js';

/** What each folder of src may import: other folders, packages, and `node:` for Node's own modules. */
const ALLOWED = {
  core: [],
  bitecs: ['src/core', 'bitecs'],
  pixi: ['src/core', 'pixi.js'],
  profiler: ['src/core'],
  hud: ['src/core', 'src/profiler'],
  testing: ['node:'],
  cli: ['src/core', 'src/profiler', 'node:', 'playwright-core', '@jridgewell/trace-mapping', 'uplot'],
};

/** Assembles the kernels for contributors, and is left out of the package. */
const BUILD_TOOLS = 'src/core/kernels/build/';

function importsOf(file: string, source: string) {
  const { staticImports, staticExports, dynamicImports } = parseSync(file, source).module;
  return [
    ...[...staticImports, ...staticExports.flatMap(({ entries }) => entries)].flatMap(
      (entry) => entry.moduleRequest?.value ?? [],
    ),
    ...dynamicImports.map(({ moduleRequest: { start, end } }) => source.slice(start + 1, end - 1)),
  ];
}

function strayImports(file: string, source = readFileSync(repoPath(file), 'utf8')) {
  const folder = file.split('/')[1];
  return importsOf(file, source)
    .filter((specifier) => {
      const target = specifier.startsWith('.') ? posix.join(posix.dirname(file), specifier) : specifier;
      const allowed = [`src/${folder}`, ...ALLOWED[folder]];
      const isIn = (root: string) => `${target}/`.startsWith(root === 'node:' ? root : `${root}/`);
      return target.startsWith(BUILD_TOOLS) || !allowed.some(isIn);
    })
    .map((specifier) => `${file} imports ${specifier}`);
}

test('every folder of src has a rule', () => {
  const folders = readdirSync(repoPath('src')).filter((name) => !name.startsWith('.'));
  expect(folders.sort()).toEqual(Object.keys(ALLOWED).sort());
});

test.each(Object.keys(ALLOWED))('src/%s imports only what it may', (folder) => {
  const files = readdirSync(repoPath(`src/${folder}`), { recursive: true })
    .map((file) => `src/${folder}/${file}`.replaceAll('\\', '/'))
    .filter((file) => file.endsWith('.ts') && !file.startsWith(BUILD_TOOLS));
  expect(files.length).toBeGreaterThan(0);
  expect(files.flatMap((file) => strayImports(file))).toEqual([]);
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
