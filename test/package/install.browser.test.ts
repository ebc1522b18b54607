import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { build, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { blocksOf } from '../docs/markdown.js';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { repoPath } from '../support/site.js';
import { bundle, compile, copyCheckout, npmInstall, readManifest, run, writeFiles } from './project.js';

const MAX_CORE_BYTES = 9500;
/** With an empty npm cache, a git install downloads every development dependency. */
const INSTALL_TIMEOUT_MS = 900_000;
const RESOLUTIONS = {
  bundler: { module: 'preserve', moduleResolution: 'bundler' },
  nodenext: { module: 'nodenext', moduleResolution: 'nodenext' },
};

const manifest = await readManifest(repoPath(''));
const entryPoints = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => `framemem${path.slice(1)}`);
const importAll = (names: string[]) => names.map((name, at) => `export * as entry${at} from '${name}';`).join('\n');
const firstExample = () => blocksOf('README.md').find(({ info }) => info === 'ts').code;

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'framemem-package-')));
const copy = join(scratch, 'copy');
const tarball = join(scratch, `framemem-${manifest.version}.tgz`);

beforeAll(async () => {
  await copyCheckout(copy);
  await run(copy, 'npm', 'pack', '--pack-destination', scratch);
});
afterAll(() => rm(scratch, { recursive: true }));

describe('the tarball', () => {
  test('passes publint', async () => {
    const bytes = new Uint8Array(await readFile(tarball));
    const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: 'warning' });
    expect(messages.map((message) => formatMessage(message, pkg))).toEqual([]);
  });

  test('passes arethetypeswrong', async () => {
    const folder = repoPath('node_modules/@arethetypeswrong/cli');
    const attw = join(folder, (await readManifest(folder)).bin.attw);
    const output = await run(scratch, process.execPath, attw, tarball, '--profile', 'esm-only', '--format', 'ascii');
    for (const name of entryPoints) expect(output).toContain(`"${name}"`);
  });
});

test.each([{ bitecs: '0.3.40', 'pixi.js': '7.4.3', 'playwright-core': '1.30.0' }, { 'pixi.js': '8.14.3' }])(
  'installing it in a game with %j changes none of the packages',
  async (versions) => {
    const project = await mkdtemp(join(scratch, 'game-'));
    const stubs = Object.entries(versions);
    for (const [name, version] of stubs) {
      await writeFiles(join(project, 'node_modules', name), { 'package.json': { name, version } });
    }
    const dependencies = Object.fromEntries(stubs.map(([name, version]) => [name, `^${version}`]));
    await writeFiles(project, { 'package.json': { name: 'game', private: true, dependencies } });
    await npmInstall(project, tarball);

    expect((await readManifest(project)).dependencies).toEqual({ ...dependencies, framemem: expect.any(String) });
    for (const [name, version] of stubs) {
      expect(await readManifest(join(project, 'node_modules', name))).toEqual({ name, version });
    }
    expect(await run(project, 'npm', 'ls')).toContain('framemem@');
  },
);

describe.each([
  { source: 'npm pack', specifier: tarball },
  { source: 'a git URL', specifier: `git+${pathToFileURL(copy)}` },
])('installed in an empty project from $source', ({ source, specifier }) => {
  const project = join(scratch, source.replaceAll(' ', '-'));

  beforeAll(async () => {
    await writeFiles(project, { 'package.json': { name: 'game', private: true, type: 'module' } });
    await npmInstall(project, specifier);
  }, INSTALL_TIMEOUT_MS);

  test('brings no optional peer and no source, and what needs no peer loads in Node', async () => {
    const peers = Object.keys(manifest.peerDependencies);
    expect(peers.filter((peer) => existsSync(join(project, 'node_modules', peer)))).toEqual([]);
    const shipped = await readdir(join(project, 'node_modules/framemem'));
    expect(shipped.filter((file) => !/^(dist|package\.json|LICENSE|\w+\.md)$/.test(file))).toEqual([]);
    await writeFiles(project, { 'load.js': importAll(entryPoints.filter((name) => !/bitecs|pixi/.test(name))) });
    await run(project, process.execPath, 'load.js');
  });

  test("the README's first example runs in Node", async () => {
    const folder = join(project, 'in-node');
    expect(await compile(folder, `${firstExample()}\nconsole.log('finished');`, RESOLUTIONS.nodenext)).toEqual([]);
    expect(await run(folder, process.execPath, 'main.js')).toContain('finished');
  });

  test("the README's first example runs in a Vite build", async () => {
    const config = { root: join(project, 'in-vite'), configFile: false, logLevel: 'error' } as const;
    await writeFiles(config.root, {
      'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.ts"></script>',
      'main.ts': `${firstExample()}\ndocument.title = 'finished';`,
    });
    await build(config);
    const server = await preview({ ...config, preview: { host: '127.0.0.1', port: 0 } });
    onTestFinished(() => server.close());
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    const errors = collectErrors(page);
    await page.goto(server.resolvedUrls.local[0]);
    await expect.poll(async () => errors[0] ?? page.title(), { timeout: 60_000 }).toBe('finished');
  });

  test('the command starts', async () => {
    const framemem = (flag: string) => run(project, 'npm', 'exec', '--no', '--offline', '--', 'framemem', flag);
    expect(await framemem('--help')).toMatch(/profile.*report.*compare/s);
    expect((await framemem('--version')).trim()).toBe(manifest.version);
  });

  describe('a bundle', () => {
    const bundleOf = (names: string) =>
      bundle(join(project, 'size'), `import { ${names} } from 'framemem';\nglobalThis.kept = [${names}];`);

    test(`of FrameMemory and Pool is at most ${MAX_CORE_BYTES} bytes gzipped`, async () => {
      expect(gzipSync((await bundleOf('FrameMemory, Pool')).code).length).toBeLessThanOrEqual(MAX_CORE_BYTES);
    });

    test('of them holds nothing but the core, and no kernel until one is imported', async () => {
      const { code, modules } = await bundleOf('FrameMemory, Pool');
      expect(modules.filter((file) => !/\/framemem\/dist\/core\/|\/size\/main\.js$/.test(file))).toEqual([]);
      expect(code).not.toContain('WebAssembly.Module');
      expect((await bundleOf('FrameMemory, Pool, addScaled')).code).toContain('WebAssembly.Module');
    });
  });

  describe('with its peers', () => {
    beforeAll(async () => {
      const withVersion = async (name: string) =>
        `${name}@${(await readManifest(repoPath(`node_modules/${name}`))).version}`;
      await npmInstall(
        project,
        ...(await Promise.all(['bitecs', 'pixi.js', 'playwright-core', '@types/node'].map(withVersion))),
      );
    }, INSTALL_TIMEOUT_MS);

    test('the bitECS layer loads in Node', async () => {
      await writeFiles(project, { 'load.js': importAll(['framemem/bitecs']) });
      await run(project, process.execPath, 'load.js');
    });

    test('Vite bundles each entry point for browsers, with no module of Node', async () => {
      const names = entryPoints.filter((name) => !/testing|playwright/.test(name));
      const code = names.map((name, at) => `import * as entry${at} from '${name}';\nglobalThis[${at}] = entry${at};`);
      const modules = (await bundle(join(project, 'all'), code.join('\n'))).modules.join('\n');
      for (const folder of ['core', 'bitecs', 'pixi', 'profiler', 'hud']) expect(modules).toContain(`/dist/${folder}/`);
      expect(modules).not.toContain('vite-browser-external');
    });

    describe.each(Object.keys(RESOLUTIONS))('under %s', (resolution) => {
      /** The errors of importing `names`. One made on purpose shows that the checker got as far as our types. */
      async function check(names: string[], options: object) {
        const code = `${importAll(names)}\nimport { Arena } from 'framemem';\nnew Arena({ size: 1 });`;
        const errors = await compile(join(project, resolution), code, { ...RESOLUTIONS[resolution], ...options });
        const others = errors.filter((error) => !/^main\.ts.*'size'/.test(error));
        expect(errors.length - others.length).toBe(1);
        return others;
      }

      test('the types of every entry point resolve', async () => {
        expect(await check(entryPoints, { lib: ['es2022', 'dom'], types: ['node'] })).toEqual([]);
      });

      test('those of the core, the profiler and the bitECS layer need neither the DOM nor Node', async () => {
        const names = ['framemem', 'framemem/profiler', 'framemem/bitecs'];
        expect(await check(names, { lib: ['es2022'] })).toEqual([]);
      });

      test("control: the HUD's do need the DOM", async () => {
        const errors = await check(['framemem/hud'], { lib: ['es2022'] });
        expect(errors.join('\n')).toMatch(/framemem\/dist\/hud\/.*Cannot find name/);
      });
    });
  });
});
