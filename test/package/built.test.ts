import { existsSync, readdirSync } from 'node:fs';
import { cp, mkdir, mkdtemp, realpath, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { repoPath } from '../support/site.js';
import { testBuiltPackage } from './built-suite.js';
import { manifest, PEERS } from './contents.js';
import { writeFiles } from './project.js';

const project = await realpath(await mkdtemp(join(tmpdir(), 'framemem-built-')));

// What an install would leave, without the wait. install.soak.ts does real ones.
beforeAll(async () => {
  await writeFiles(project, { 'package.json': { name: 'game', private: true, type: 'module' } });
  for (const file of ['package.json', ...manifest.files]) {
    await cp(repoPath(file), join(project, 'node_modules/framemem', file), { recursive: true });
  }
  for (const name of [...Object.keys(manifest.dependencies), ...PEERS, '@types/node', '@types/three']) {
    const link = join(project, 'node_modules', name);
    await mkdir(dirname(link), { recursive: true });
    await symlink(repoPath(`node_modules/${name}`), link, 'junction');
  }
});
afterAll(() => rm(project, { recursive: true }));

// Parcel and TypeScript's "node10" resolution ignore `exports`. The patterns in `alias` and `typesVersions` serve them,
// for every entry point that lies here.
test('each src/NAME/index.ts is the entry point framemem/NAME, and there is no other', () => {
  const entries = readdirSync(repoPath('src'))
    .filter((name) => existsSync(repoPath(`src/${name}/index.ts`)))
    .map((name) => [
      name === 'core' ? '.' : `./${name}`,
      { types: `./dist/${name}/index.d.ts`, default: `./dist/${name}/index.js` },
    ]);
  expect(manifest.exports).toEqual({ ...Object.fromEntries(entries), './package.json': './package.json' });
});

testBuiltPackage(project);
