import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import type { TestProject } from 'vitest/node';
import { repoPath } from '../support/site.js';

export const SUB_PATH = 'some/sub path/';

/** Builds the demo as `npm run build:demo` does, for all the test files that open it. */
export default async function buildDemo(project: TestProject) {
  const folder = await mkdtemp(join(tmpdir(), 'framemem-demo-'));
  await build({ configFile: repoPath('vite.config.ts'), logLevel: 'error', build: { outDir: join(folder, SUB_PATH) } });
  project.provide('demoFolder', folder);
  return () => rm(folder, { recursive: true });
}
