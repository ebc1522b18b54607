import { unplugin } from '../plugin/plugin.js';

/** Lets `compileKernel` and `compileSpawner` take functions, in Vite and Vitest: `plugins: [framemem()]`. */
export default function framemem(): { name: string } {
  return unplugin.vite();
}
