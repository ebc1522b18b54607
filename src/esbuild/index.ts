import { unplugin } from '../plugin/plugin.js';

/** Lets `compileKernel` and `compileSpawner` take functions: `plugins: [framemem()]`. */
export default function framemem(): { name: string; setup(build: object): void | Promise<void> } {
  return unplugin.esbuild();
}
