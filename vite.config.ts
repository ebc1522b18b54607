import { availableParallelism } from 'node:os';
import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vitest/config';
import framemem from './src/vite/index.js';

const fromRoot = (path: string): string => fileURLToPath(new URL(path, import.meta.url));

/** Only a page that is served with these has `SharedArrayBuffer`, which the worker example needs. */
const ISOLATION = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

const isolateExamples: Plugin = {
  name: 'isolate-examples',
  config: ({ root = '' }) => (resolve(root) === fromRoot('docs/examples') ? { server: { headers: ISOLATION } } : null),
};

const WITH_BROWSERS = { globalSetup: ['test/support/install-browsers.ts'] };
const WITH_DEMO = { globalSetup: [...WITH_BROWSERS.globalSetup, 'test/demo/build-once.ts'] };
/** The command, the recipes and the manual's samples, each used whole in a browser. */
const END_TO_END = ['test/{cli,examples,docs}/*.browser.test.ts'];
/** One file at a time, after all the others. */
const ALONE = { maxWorkers: 1, sequence: { groupOrder: 1 } };

export default defineConfig({
  plugins: [framemem(), isolateExamples],
  root: fromRoot('demo'),
  base: './',
  cacheDir: fromRoot('node_modules/.vite'),
  build: { outDir: fromRoot('out/demo'), emptyOutDir: true, sourcemap: true },
  resolve: {
    alias: [
      { find: /^framemem$/, replacement: fromRoot('src/core/index.ts') },
      { find: /^framemem\/(\w+)$/, replacement: fromRoot('src/$1/index.ts') },
    ],
  },
  test: {
    root: fromRoot('.'),
    // Browser tests spend much of their time waiting for frames.
    maxWorkers: availableParallelism() + 2,
    expect: { poll: { timeout: 60_000 } },
    tags: [{ name: 'soak', timeout: 1_800_000, description: 'Left out of `npm test`, and run by `npm run soak`.' }],
    testTimeout: 120_000,
    hookTimeout: 180_000,
    projects: [
      {
        extends: true,
        test: {
          name: 'node',
          include: ['test/**/*.test.ts'],
          exclude: ['**/*.{browser,timed}.test.ts'],
          // Byte counts must not depend on V8's other threads: what it inlines, and so what it boxes, follows from which
          // function is compiled first, and buffers that are freed meanwhile hide new ones.
          execArgv: ['--no-concurrent-recompilation', '--no-concurrent-array-buffer-sweeping'],
        },
      },
      {
        extends: true,
        test: { name: 'browser', include: ['test/**/*.browser.test.ts'], exclude: END_TO_END, ...WITH_DEMO },
      },
      { extends: true, test: { name: 'e2e', include: END_TO_END, ...WITH_BROWSERS } },
      { extends: true, test: { name: 'timed', include: ['test/**/*.timed.test.ts'], ...WITH_BROWSERS, ...ALONE } },
      {
        extends: true,
        test: { name: 'soak', include: ['test/**/*.soak.ts'], testTimeout: 1_800_000, ...WITH_BROWSERS, ...ALONE },
      },
    ],
  },
});
