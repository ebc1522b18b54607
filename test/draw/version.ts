import { execSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { InlineConfig, Plugin } from 'vite';
import { afterAll } from 'vitest';

/** Returns the call that installs another version of an engine, and gives the settings that build a page with it. */
export function useVersion(name: string, version: string) {
  let folder: string;
  afterAll(() => folder && rmSync(folder, { recursive: true }));
  const redirect: Plugin = {
    name: 'other-version',
    enforce: 'pre',
    resolveId(id) {
      return `${id}/`.startsWith(`${name}/`) ? this.resolve(id, join(folder, 'index.js')) : undefined;
    },
  };
  return (): InlineConfig => {
    folder = mkdtempSync(join(tmpdir(), 'framemem-engine-'));
    writeFileSync(join(folder, 'package.json'), '{}');
    writeFileSync(join(folder, 'index.js'), '');
    execSync(`npm install ${name}@${version} --ignore-scripts --no-audit --no-fund`, { cwd: folder });
    return { plugins: [redirect] };
  };
}
