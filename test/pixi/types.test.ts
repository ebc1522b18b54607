import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { repoPath } from '../support/site.js';

test('the type checker holds the roles to the schema', () => {
  const command = [repoPath('node_modules/typescript/bin/tsc'), '-p', repoPath('test/pixi/types')];
  const { status, stdout } = spawnSync(process.execPath, command, { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
