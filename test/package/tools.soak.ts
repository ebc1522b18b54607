// What "Supported tools" in docs/getting-started.md says of TypeScript, Parcel and Jest, tried on the packed package.
import { mkdtemp, realpath, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { ENTRY_POINTS, FOR_BROWSERS, importAll, keepAll, manifest, PEERS, TEXT_EXAMPLE } from './contents.js';
import { compile, expectPageToFinish, npmInstall, packCheckout, readManifest, run, writeFiles } from './project.js';

const scratch = await realpath(await mkdtemp(join(tmpdir(), 'framemem-tools-')));
const project = join(scratch, 'game');
const installed = (path: string) => join(project, 'node_modules', path);

beforeAll(async () => {
  const tarball = join(scratch, `framemem-${manifest.version}.tgz`);
  await packCheckout(join(scratch, 'copy'), tarball);
  const devDependencies = {
    ...Object.fromEntries(
      [...PEERS, '@types/node', '@types/three'].map((name) => [name, manifest.devDependencies[name]]),
    ),
    'typescript-5.6': 'npm:typescript@5.6',
    'typescript-5.7': 'npm:typescript@5.7',
    '@babel/plugin-transform-modules-commonjs': '7',
    jest: '30',
    parcel: '2',
  };
  // With @lezer/lr 1.4.14, Parcel 2.16 cannot read any project's package.json.
  const overrides = { '@lezer/lr': '1.4.2' };
  await writeFiles(project, { 'package.json': { name: 'game', private: true, devDependencies, overrides } });
  await npmInstall(project, tarball);
}, 900_000);
afterAll(() => rm(scratch, { recursive: true }));

describe('TypeScript', () => {
  const errorsOf = (version: string, module: string, moduleResolution: string) =>
    compile(
      join(project, 'types'),
      `${importAll(ENTRY_POINTS)}\n${TEXT_EXAMPLE}`,
      { module, moduleResolution, types: ['node'] },
      installed(`typescript-${version}/bin/tsc`),
    );

  test.each([
    ['preserve', 'bundler'],
    ['commonjs', 'node10'],
  ])('5.7 accepts every entry point, with module %s and resolution %s', async (module, resolution) => {
    expect(await errorsOf('5.7', module, resolution)).toEqual([]);
  });

  test('control: 5.6 does not', async () => {
    expect((await errorsOf('5.6', 'preserve', 'bundler')).join()).toMatch(/framemem.*is not generic/);
  });
});

test.each([
  ['no settings', {}, FOR_BROWSERS.filter((name) => name !== 'framemem/three')],
  ['package exports', { '@parcel/resolver-default': { packageExports: true } }, FOR_BROWSERS],
])(
  'Parcel, with %s, bundles the entry points for browsers and a game with formula text',
  async (_, settings, names) => {
    await writeFiles(project, {
      'package.json': { ...(await readManifest(project)), ...settings },
      'index.html': '<!doctype html><link rel="icon" href="data:,"><script type="module" src="main.ts"></script>',
      'main.ts': `${keepAll(names)}\n${TEXT_EXAMPLE}\ndocument.title = 'finished';`,
    });
    await run(project, process.execPath, installed('parcel/lib/bin.js'), 'build', '--no-cache', 'index.html');
    await expectPageToFinish(join(project, 'dist'));
  },
);

describe('Jest', () => {
  const TEST = `import { assertDeterministic, assertNoGarbage } from 'framemem/testing';
    import 'framemem/bitecs';
    import 'framemem/profiler';
    ${TEXT_EXAMPLE}
    test('a tick is clean and repeats', () => {
      const tick = () => {
        bullets.kill(bullets.spawn());
        fall(1);
        memory.endTick();
      };
      assertNoGarbage(tick);
      assertDeterministic(memory.level, tick);
    });
    test('garbage is found', () => {
      const kept = [];
      const litter = () => (kept[0] = { x: 1 });
      expect(() => assertNoGarbage(litter)).toThrow(/100% +litter/);
    });`;

  async function jest(files: Record<string, string | object>, ...nodeFlags: string[]) {
    const folder = await mkdtemp(join(project, 'jest-'));
    await writeFiles(folder, { 'game.test.js': TEST, ...files });
    const output = await run(
      folder,
      process.execPath,
      ...nodeFlags,
      installed('jest/bin/jest.js'),
      '--json',
      '--silent',
    );
    return JSON.parse(output).numPassedTests;
  }

  const babel = { plugins: ['@babel/transform-modules-commonjs'] };

  test('runs it as ES modules', async () => {
    expect(await jest({ 'package.json': { type: 'module' } }, '--experimental-vm-modules')).toBe(2);
  });

  test('runs it through Babel', async () => {
    const settings = { transformIgnorePatterns: ['/node_modules/(?!framemem/)'] };
    expect(await jest({ 'package.json': { jest: settings }, 'babel.config.json': babel })).toBe(2);
  });

  test('control: it needs one of those settings', async () => {
    await expect(jest({ 'package.json': {}, 'babel.config.json': babel })).rejects.toThrow(/framemem.dist.*index\.js/);
  });
});
