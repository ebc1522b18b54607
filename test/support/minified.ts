import { randomUUID } from 'node:crypto';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { build } from 'vite';
import { repoPath } from './site.js';

/** Imports a module as a production build has it. Minifiers can add garbage, by turning functions into closures. */
export async function importMinified(entry: string) {
  const rolldownOptions = { input: repoPath(entry), preserveEntrySignatures: 'strict' } as const;
  const { output } = await build({
    configFile: repoPath('vite.config.ts'),
    logLevel: 'error',
    build: { write: false, sourcemap: false, rolldownOptions },
  });
  // Vitest leaves files under node_modules as they are. Other test files may be building the same entry.
  const folder = repoPath('node_modules/.cache/framemem');
  const file = `${folder}/${randomUUID()}.mjs`;
  await mkdir(folder, { recursive: true });
  await writeFile(file, output[0].code);
  return import(file).finally(() => rm(file));
}
