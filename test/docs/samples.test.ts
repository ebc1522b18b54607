import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { repoPath } from '../support/site.js';
import { allBlocks, type Block } from './markdown.js';
import { writeSamples } from './sample-folder.js';

const modules = allBlocks().filter(({ info }) => info === 'ts' || info === 'ts browser');
const illTyped = { name: 'ill-typed', info: 'ts', code: "import { Arena } from 'framemem';\nnew Arena({ size: 1 });" };
const throwing = {
  name: 'throwing',
  info: 'ts',
  code: "import { Arena } from 'framemem';\nnew Arena({ bytes: 1 }).alloc(2);",
};
const asserting = { name: 'asserting', info: 'ts', code: 'console.assert(1 > 2);' };
const misprinting = { name: 'misprinting', info: 'ts', code: 'console.log(1); // 1\nconsole.log(2 + 2); // 1' };
const samples = writeSamples([...modules, illTyped, throwing, asserting, misprinting]);
afterAll(samples.remove);

// One build for all, so that no sample has to compile the library again.
beforeAll(async () => {
  const blocks = [...modules.filter(({ info }) => info === 'ts'), throwing, asserting, misprinting];
  const input = blocks.map((block) => join(samples.path, samples.fileOf(block)));
  await build({
    configFile: repoPath('vite.config.ts'),
    logLevel: 'error',
    build: { ssr: true, outDir: join(samples.path, 'built'), rolldownOptions: { input, treeshake: false } },
  });
});

const node = (...args: string[]) =>
  spawnSync(process.execPath, args, {
    cwd: samples.path,
    encoding: 'utf8',
    timeout: 100_000,
    env: { ...process.env, FORCE_COLOR: '0' },
  });

/** What went wrong, or nothing. A comment after a `console.log` is the line that it must print. */
function run(block: Block) {
  const { status, stdout, stderr } = node(`built/${samples.fileOf(block).replace(/ts$/, 'js')}`);
  if (status !== 0 || stderr.includes('Assertion failed')) return `Exit code ${status}\n${stderr}`;
  const printed = stdout.split(/\r?\n/);
  for (const [, promised] of block.code.matchAll(/console\.log\(.*\); \/\/ (.*)/g)) {
    const line = printed.indexOf(promised);
    if (line < 0) return `A comment says "${promised}", but it printed:\n${stdout}`;
    printed.splice(0, line + 1);
  }
  return '';
}

test('every sample type-checks, and the ill-typed control does not', () => {
  const { stdout } = node(repoPath('node_modules/typescript/bin/tsc'), '--pretty', 'false');
  const errors = stdout.split('\n').filter((line) => /^\S/.test(line));
  expect(modules.length).toBeGreaterThan(0);
  expect(errors).toEqual([expect.stringMatching(/^ill-typed\.ts.*'size'/)]);
});

for (const block of modules.filter(({ info }) => info === 'ts')) {
  test(`${block.name} runs in Node`, () => expect(run(block)).toBe(''));
}

test('control: a sample that throws, fails a console.assert or prints something else is caught', () => {
  expect(run(throwing)).toContain('OutOfMemoryError');
  expect(run(misprinting)).toContain('A comment says "1"');
  expect(run(asserting)).toContain('Assertion failed');
});
