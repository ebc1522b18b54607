// Compiles the AssemblyScript kernels into TypeScript files that hold their bytes. Those are checked in, so that tests and
// dev servers run from a fresh clone. Each names the hash of its sources, and is compiled again only when that changes.

import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const fromHere = (path) => fileURLToPath(new URL(path, import.meta.url));
const read = (path) => readFileSync(fromHere(path), 'utf8');

function hashOfSources() {
  const sources = readdirSync(fromHere('grid'))
    .filter((name) => name.endsWith('.ts'))
    .map((name) => `grid/${name}`);
  const compilerVersion = JSON.parse(read('../package.json')).devDependencies.assemblyscript;
  const texts = [compilerVersion, ...['build.mjs', ...sources.sort()].map(read)];
  return createHash('sha256').update(texts.join()).digest('hex');
}

async function compile(axes) {
  const { main } = await import('assemblyscript/asc');
  const options = [
    `--use AXES=${axes} -O3 --converge --enable simd`,
    // The module gets the arena's memory, and keeps no data or heap of its own there.
    '--importMemory --initialMemory 1 --noExportMemory --runtime stub --noAssert',
    // JavaScript cannot pass vectors, but only WebAssembly calls the functions that take them.
    '--disableWarning 112',
  ].join(' ');
  let bytes;
  const { error } = await main(
    ['grid/index.ts', '--baseDir', fromHere('.'), '-o', 'grid.wasm', ...options.split(' ')],
    {
      stderr: process.stderr,
      writeFile: (_, contents) => {
        bytes = contents;
      },
    },
  );
  if (error) throw error;
  return bytes;
}

export const kernelsPath = (axes) => fromHere(`../src/core/grid/simd/kernels-${axes}d.generated.ts`);

export const heading = () => `// Generated from assembly/grid by \`npm run build\`. Sources: ${hashOfSources()}\n`;

export async function kernelsSource(axes) {
  // Gzipped, hex is a fifth smaller than base64.
  const hex = Buffer.from(await compile(axes)).toString('hex');
  return `${heading()}\nexport const KERNELS_${axes}D: string =\n  '${hex}';\n`;
}

async function buildKernels() {
  for (const axes of [2, 3]) {
    const path = kernelsPath(axes);
    const isCurrent = existsSync(path) && readFileSync(path, 'utf8').startsWith(heading());
    if (!isCurrent) writeFileSync(path, await kernelsSource(axes));
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) await buildKernels();
