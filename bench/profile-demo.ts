// Records the demo with its data on the heap and then in arenas, and compares the two.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { parseArgs } from 'node:util';
import { build, preview } from 'vite';
import { repoPath } from '../test/support/site.js';

const { values } = parseArgs({
  options: {
    stress: { type: 'string', default: '20000' },
    seconds: { type: 'string', default: '10' },
    headed: { type: 'boolean', default: false },
  },
});
if (!/^\d+$/.test(values.stress))
  throw new RangeError(`--stress must be a number of particles, not "${values.stress}".`);

/** Not spawnSync, because this process has to keep serving the demo. */
async function framemem(...args: string[]): Promise<void> {
  const [code] = await once(
    spawn(process.execPath, ['dist/cli/main.js', ...args], { cwd: repoPath(''), stdio: 'inherit' }),
    'exit',
  );
  if (code !== 0) process.exit(code ?? 2);
}

const config = {
  configFile: repoPath('vite.config.ts'),
  logLevel: 'error',
  preview: { host: '127.0.0.1', port: 0 },
} as const;
console.log('Building the demo');
await build(config);
const server = await preview(config);
const game = `${server.resolvedUrls?.local[0]}?autoplay&seed=1&stress=${values.stress}`;
const options = ['--seconds', values.seconds, '--warmup', '5', ...(values.headed ? ['--headed'] : [])];

await framemem('profile', `${game}&storage=heap`, '--out', 'out/profile/heap', ...options);
await framemem('profile', game, '--out', 'out/profile/arena', ...options);
await framemem('compare', 'out/profile/heap', 'out/profile/arena', '--out', 'out/profile');
await server.close();
