import loadWabt from 'wabt';
import { KERNEL_SOURCE } from './source.js';

/** The text of ../module-bytes.ts. */
export async function assembleKernels(): Promise<string> {
  const module = (await loadWabt()).parseWat('kernels.wat', KERNEL_SOURCE, { simd: true });
  module.validate();
  const base64 = Buffer.from(module.toBinary({}).buffer).toString('base64');
  return `// Made from build/source.ts by \`npm run build:kernels\`.\nexport const MODULE_BASE64: string =\n  '${base64}';\n`;
}
