import { existsSync } from 'node:fs';
import { mkdtemp, readdir, readFile, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { repoPath } from '../support/site.js';
import { testBuiltPackage } from './built-suite.js';
import { ENTRY_POINTS, firstExample, importAll, manifest, NEED_A_PEER, PEERS } from './contents.js';
import { expectPageToFinish, npmInstall, packCheckout, readManifest, run, writeFiles } from './project.js';

/** With an empty npm cache, a git install downloads every development dependency. */
const INSTALL_TIMEOUT_MS = 900_000;
const scratch = await realpath(await mkdtemp(join(tmpdir(), 'framemem-package-')));
const copy = join(scratch, 'copy');
const tarball = join(scratch, `framemem-${manifest.version}.tgz`);

beforeAll(async () => {
  await packCheckout(copy, tarball);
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
    const output = await run(
      scratch,
      process.execPath,
      attw,
      tarball,
      '--ignore-rules',
      'cjs-resolves-to-esm',
      '--format',
      'ascii',
    );
    for (const name of ENTRY_POINTS) expect(output).toContain(`"${name}"`);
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
    expect(PEERS.filter((peer) => existsSync(join(project, 'node_modules', peer)))).toEqual([]);
    const shipped = await readdir(join(project, 'node_modules/framemem'));
    expect(shipped.filter((file) => !/^(dist|package\.json|LICENSE|\w+\.md)$/.test(file))).toEqual([]);
    await writeFiles(project, { 'load.js': importAll(ENTRY_POINTS.filter((name) => !NEED_A_PEER.includes(name))) });
    await run(project, process.execPath, 'load.js');
  });

  test("the README's first example runs in a Vite build", async () => {
    const root = join(project, 'in-vite');
    await writeFiles(root, {
      'vite.config.js': "import framemem from 'framemem/vite';\nexport default { plugins: [framemem()] };",
      'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.ts"></script>',
      'main.ts': `${firstExample()}\ndocument.title = 'finished';`,
    });
    await run(root, process.execPath, repoPath('node_modules/vite/bin/vite.js'), 'build');
    await expectPageToFinish(join(root, 'dist'));
  });

  test('the command starts', async () => {
    const framemem = (flag: string) => run(project, 'npm', 'exec', '--no', '--offline', '--', 'framemem', flag);
    expect(await framemem('--help')).toMatch(/profile.*report.*compare/s);
    expect((await framemem('--version')).trim()).toBe(manifest.version);
  });

  describe('with its peers', () => {
    beforeAll(async () => {
      const withVersion = async (name: string) =>
        `${name}@${(await readManifest(repoPath(`node_modules/${name}`))).version}`;
      await npmInstall(project, ...(await Promise.all([...PEERS, '@types/node', '@types/three'].map(withVersion))));
    }, INSTALL_TIMEOUT_MS);

    testBuiltPackage(project);
  });
});
