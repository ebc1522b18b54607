import { readFileSync } from 'node:fs';
import { repoPath } from '../support/site.js';

export const planted = readFileSync(repoPath('test/cli/pages/planted.ts'), 'utf8').split('\n');
export const lineOf = (text: string) => planted.findIndex((line) => line.includes(text)) + 1;
