import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { repoPath } from '../support/site.js';
import type { Block } from './markdown.js';

/** Writes each block to a file in a new folder under out/, from where imports resolve as in the rest of the tree. */
export function writeSamples(blocks: Block[]) {
  mkdirSync(repoPath('out'), { recursive: true });
  const path = mkdtempSync(repoPath('out/samples-'));
  const write = (file: string, text: string) => writeFileSync(join(path, file), text);
  const fileOf = (block: Block) => `${block.name.replace(/\W+/g, '-')}.ts`;
  for (const block of blocks) write(fileOf(block), block.code);
  const settings = { extends: '../../tsconfig.json', compilerOptions: { moduleDetection: 'force' }, include: ['.'] };
  write('tsconfig.json', JSON.stringify(settings));
  return { path, folder: `out/${basename(path)}`, write, fileOf, remove: () => rmSync(path, { recursive: true }) };
}
