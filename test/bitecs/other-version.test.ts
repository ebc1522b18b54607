import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { afterAll, expect, test } from 'vitest';
import { repoPath } from '../support/site.js';

const folder = mkdtempSync(join(tmpdir(), 'framemem-bitecs-'));
afterAll(() => rmSync(folder, { recursive: true }));

/** Like bitecs 0.3.40, it has `createWorld` and lacks most of 0.4.0's exports. */
const OLDER = 'export const createWorld = () => ({});';
const NEWER = 'export const $internal = Symbol(); export const createWorld = () => ({ [$internal]: { tables: [] } });';

test.each([
  ['an older one, in a bundle', OLDER, true],
  ['an older one, imported at run time', OLDER, false],
  ['one with other tables', NEWER, false],
])('the adapter names the version of bitECS that it needs, beside %s', async (_, source, bundled) => {
  const [bitecs, game, output] = ['node_modules/bitecs', 'game.js', 'out.mjs'].map((path) => join(folder, path));
  mkdirSync(bitecs, { recursive: true });
  writeFileSync(join(bitecs, 'package.json'), '{ "type": "module", "main": "index.js" }');
  writeFileSync(join(bitecs, 'index.js'), source);
  writeFileSync(
    game,
    `import { createArenaWorld } from ${JSON.stringify(repoPath('src/bitecs/index.ts'))};
    try { createArenaWorld(undefined, { maxEntities: 1 }); } catch (error) { console.log(error.message); }`,
  );
  const result = await build({
    configFile: false,
    logLevel: 'silent',
    resolve: { alias: bundled ? { bitecs } : {} },
    build: { write: false, rolldownOptions: { input: game, external: bundled ? [] : ['bitecs'] } },
  });
  writeFileSync(output, result.output[0].code);
  expect(execFileSync(process.execPath, [output], { encoding: 'utf8' })).toContain('needs bitecs 0.4.0');
});
