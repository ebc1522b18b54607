// Minified production builds with each bundler, in a project that has installed the packed package.

import { mkdtemp, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sin } from 'framemem/formulas';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { read } from '../docs/markdown.js';
import { manifest } from '../package/contents.js';
import { compile, npmInstall, packCheckout, run, writeFiles } from '../package/project.js';
import { collectErrors, launchChromium } from '../support/chromium.js';

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'framemem-bundlers-')));
const project = join(scratch, 'game');
const TOOLS =
  'vite@8 vitest@4 esbuild rollup@4 @rollup/plugin-typescript @rollup/plugin-node-resolve @rollup/plugin-terser tslib webpack@5 ts-loader esbuild-loader typescript@5.7';

beforeAll(async () => {
  const tarball = join(scratch, `framemem-${manifest.version}.tgz`);
  await packCheckout(join(scratch, 'copy'), tarball);
  await writeFiles(project, { 'package.json': { name: 'game', private: true, type: 'module' } });
  await npmInstall(project, tarball, `bitecs@${manifest.devDependencies.bitecs}`, ...TOOLS.split(' '));
}, 900_000);
afterAll(() => rm(scratch, { recursive: true }));

const webpackWith = (loader: string) => `import webpack from 'webpack';
  webpack({
    plugins, mode: 'production', entry: './main.ts', devtool: 'source-map', output: { path: process.cwd() + '/out' },
    resolve: { extensionAlias: { '.js': ['.ts', '.js'] } },
    module: { rules: [{ test: /\\.ts$/, loader: '${loader}' }] },
  }, (error, stats) => { if (error || stats.hasErrors()) throw error ?? new Error(stats.toString('errors-only')); });`;

/** Each builds main.ts into out/main.js, with a source map. Rollup's and ts-loader check types on the way. */
const BUILDS = {
  vite: `import { build } from 'vite';
    const output = { entryFileNames: 'main.js' };
    await build({ plugins, logLevel: 'silent', build: { outDir: 'out', sourcemap: true, rolldownOptions: { input: 'main.ts', output } } });`,
  esbuild: `import { build } from 'esbuild';
    await build({ plugins, entryPoints: ['main.ts'], outdir: 'out', bundle: true, minify: true, sourcemap: true, format: 'esm' });`,
  rollup: `import resolve from '@rollup/plugin-node-resolve';
    import terser from '@rollup/plugin-terser';
    import typescript from '@rollup/plugin-typescript';
    import { rollup } from 'rollup';
    try {
      const bundle = await rollup({ input: 'main.ts', plugins: [...plugins, resolve(), typescript({ outDir: 'out' }), terser()] });
      await bundle.write({ dir: 'out', sourcemap: true });
      await bundle.close();
    } catch (error) {
      console.error(error);
      process.exit(1);
    }`,
  webpack: webpackWith('ts-loader'),
  'webpack-esbuild-loader': webpackWith('esbuild-loader'),
};

const RULES = `import { clamp as limit } from 'framemem/formulas';

export const enum Frame { Player = 3 }
export let gravity = 1;
export const setGravity = (value: number) => { gravity = value; };

export function fall(body: { y: number }, dt: number): void {
  'use formula';
  body.y = limit(body.y + gravity * dt, 0, 100);
}`;

const MAIN = `import * as memory from 'framemem';
import { compileSpawner as spawnerOf } from 'framemem';
import * as f from 'framemem/formulas';
import { Frame, fall, setGravity } from './rules.js';

interface Unused {
  line: number;
}
export type { Unused };

const { level } = new memory.FrameMemory({ frameBytes: 4096, levelBytes: 1 << 20 });
const ships = new memory.Pool(level, { capacity: 9, columns: { x: Float32Array, y: Float32Array } });
class Scene {
  readonly grid = new memory.Grid(ships, { x: 'x', y: 'y', cellSize: 8 });
  boss?: { push: number } = { push: 10 };
  readonly move = memory.compileKernel(ships, (ship, dt: number) => {
    for (const other of f.within(this.grid, ship.x, ship.y, 1)) ship.x += other.x * this.boss!.push;
    fall(ship, dt); // BUILD
  });
}
const scene = new Scene();
spawnerOf(ships, (ship) => { ship.x = f.index() + Frame.Player; })(2);
scene.grid.rebuild();
scene.move(2);
setGravity(10);
scene.move(2);
console.log(scene.move.backend, ...ships.toObjects().flatMap(({ x, y }) => [x, y]), f.sin(1));
try {
  memory.compileKernel(ships, (ship) => { ship.x = f.nearest(scene.grid, 0, 0)!.x; });
} catch (error) {
  console.log(String(error));
}
console.log(new Error('mapped').stack);`;

const lineOf = (text: string) => MAIN.split('\n').findIndex((line) => line.includes(text)) + 1;

const compilerOptions = {
  strict: true,
  noUnusedLocals: true,
  target: 'es2022',
  module: 'esnext',
  moduleResolution: 'bundler',
  sourceMap: true,
  types: [],
};

async function build(bundler: string, main: string, plugins = '[framemem()]') {
  const folder = await mkdtemp(join(project, `${bundler}-`));
  await writeFiles(folder, {
    'main.ts': main,
    'rules.ts': RULES,
    'tsconfig.json': { compilerOptions, include: ['*.ts'] },
    'build.js': `import framemem from 'framemem/${bundler.split('-')[0]}';\nconst plugins = ${plugins};\n${BUILDS[bundler]}`,
  });
  await run(folder, process.execPath, 'build.js');
  return folder;
}

describe.each(Object.keys(BUILDS))('%s', (bundler) => {
  test('builds a game that runs, has no parser, and keeps its lines', async () => {
    const folder = await build(bundler, MAIN);
    const [result, mistake, ...stack] = (
      await run(folder, process.execPath, '--enable-source-maps', 'out/main.js')
    ).split('\n');
    expect(result).toBe(`simd 43 22 34 22 ${sin(1)}`);
    expect(mistake).toMatch(new RegExp(`main\\.ts:${lineOf('f.nearest')}:\\d+: This row may be null`));
    expect(stack.join()).toContain(`main.ts:${lineOf("'mapped'")}:`);
    const code = await readFile(join(folder, 'out/main.js'), 'utf8');
    expect(code).not.toContain('This comment is never closed');
    expect(code).not.toContain('registerBits');
    expect(code).not.toContain(scratch);
  });

  test('fails at the line of what is outside the language', async () => {
    await expect(build(bundler, MAIN.replace('// BUILD', 'while (dt > 1) dt--;'))).rejects.toThrow(
      `main.ts:${lineOf('// BUILD')}:21: The only loops`,
    );
  });

  test('control: without the plugin, the game has the parser and asks for the plugin', async () => {
    const folder = await build(bundler, MAIN, '[]');
    expect(await readFile(join(folder, 'out/main.js'), 'utf8')).toContain('This comment is never closed');
    await expect(run(folder, process.execPath, 'out/main.js')).rejects.toThrow('cannot read this function');
  });
});

test("Vite's development server runs the game in Chromium, from dependencies that it has bundled", async () => {
  const root = join(project, 'in-server');
  await writeFiles(root, {
    'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.ts"></script>',
    'main.ts': MAIN,
    'rules.ts': RULES,
    'vite.config.js': "import framemem from 'framemem/vite';\nexport default { plugins: [framemem()] };",
  });
  const server = await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  const [browser] = await Promise.all([launchChromium(), server.listen()]);
  onTestFinished(() => Promise.all([browser.close(), server.close()]));
  const page = await browser.newPage();
  const errors = collectErrors(page);
  const printed = [];
  page.on('console', (message) => printed.push(message.text()));
  await page.goto(server.resolvedUrls.local[0]);
  await expect.poll(() => errors[0] ?? printed.join()).toContain(`simd 43 22 34 22 ${sin(1)}`);
  expect(await page.evaluate("performance.getEntriesByType('resource').map(({ name }) => name).join()")).toContain(
    'deps/framemem',
  );
});

test('Vitest runs the game', async () => {
  const folder = join(project, 'in-vitest');
  await writeFiles(folder, {
    'main.ts': MAIN,
    'rules.ts': RULES,
    'main.test.ts': "import { test } from 'vitest';\ntest('runs', () => import('./main.js'));",
    'vitest.config.js': "import framemem from 'framemem/vite';\nexport default { plugins: [framemem()] };",
  });
  expect(await run(folder, process.execPath, '../node_modules/vitest/vitest.mjs', 'run')).toContain('simd 43 22 34 22');
});

test("on TypeScript 5.7, formulas are typed, and each plugin fits its bundler's options", async () => {
  const plugins = Object.entries({
    vite: 'UserConfig',
    esbuild: 'BuildOptions',
    rollup: 'RollupOptions',
    webpack: 'Configuration',
  }).map(
    ([name, type]) =>
      `import ${name} from 'framemem/${name}';\nexport const ${name}Options: import('${name}').${type} = { plugins: [${name}()] };`,
  );
  const source = [read('test/formulas/types/functions.ts'), ...plugins].join('\n');
  const options = { module: 'preserve', moduleResolution: 'bundler' };
  expect(
    await compile(join(project, 'types'), source, options, join(project, 'node_modules/typescript/bin/tsc')),
  ).toEqual([]);
});
