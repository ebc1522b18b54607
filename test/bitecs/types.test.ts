import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { repoPath } from '../support/site.js';

test('the type checker tells handles from entities, and knows columns and the context', () => {
  const tsc = [repoPath('node_modules/typescript/bin/tsc'), '-p', repoPath('test/bitecs/types')];
  const { status, stdout } = spawnSync(process.execPath, tsc, { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
