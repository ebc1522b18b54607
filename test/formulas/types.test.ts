import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { repoPath } from '../support/site.js';

test("formulas' rows, handles, searches and parameters are typed", () => {
  const tsc = [repoPath('node_modules/typescript/bin/tsc'), '-p', repoPath('test/formulas/types')];
  const { status, stdout } = spawnSync(process.execPath, tsc, { encoding: 'utf8' });
  expect({ status, stdout }).toEqual({ status: 0, stdout: '' });
});
