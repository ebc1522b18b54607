import { writeFile } from 'node:fs/promises';
import { assembleKernels } from './assemble.js';

await writeFile(new URL('../module-bytes.ts', import.meta.url), await assembleKernels());
