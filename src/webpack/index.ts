import { unplugin } from '../plugin/plugin.js';

/** Lets `compileKernel` and `compileSpawner` take functions: `plugins: [framemem()]`. */
export default function framemem(): { apply(compiler: object): void } {
  return unplugin.webpack();
}
