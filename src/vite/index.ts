import { unplugin } from '../plugin/plugin.js';

/** Lets `compileKernel` and `compileSpawner` take functions, in Vite and Vitest: `plugins: [framemem()]`. */
export default function framemem(): { name: string } {
  // A build bundles workers with plugins of their own.
  const config = (): object => ({ worker: { plugins: () => [unplugin.vite()] } });
  return Object.assign(unplugin.vite(), { config });
}
