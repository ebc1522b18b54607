import { execFile } from 'node:child_process';
import { cpus } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Browser, Page } from 'playwright-core';
import { build, type InlineConfig, preview } from 'vite';
import framemem from '../../src/vite/index.js';
import { launchChromium } from '../../test/support/chromium.js';
import installChromium from '../../test/support/install-chromium.js';
import { repoPath } from '../../test/support/site.js';
import { WORKLOADS } from '../workloads/index.js';
import { type Garbage, type Graphics, garbageTicks, type Measurement, type Runtime } from './workload.js';

export interface Runner {
  version: string;
  measure(workload: string, contender: string): Promise<Measurement>;
  close(): Promise<void>;
}

// With no configuration file there are no aliases, so `framemem` is the built package.
const BUILD: InlineConfig = {
  configFile: false,
  root: repoPath('bench/harness'),
  logLevel: 'error',
  plugins: [framemem()],
};

async function openNode(): Promise<Runner> {
  const outDir = repoPath('out/bench/node');
  const external = /^(?![./]|\w:[\\/])/;
  await build({ ...BUILD, build: { ssr: 'node-entry.ts', outDir, emptyOutDir: true, rolldownOptions: { external } } });
  return {
    version: `Node ${process.versions.node}`,
    async measure(workload, contender) {
      const { stdout } = await promisify(execFile)(process.execPath, [`${outDir}/node-entry.js`, workload, contender]);
      return JSON.parse(stdout);
    },
    async close() {},
  };
}

interface TraceEvent {
  name: string;
  args: { usedHeapSizeBefore: number; usedHeapSizeAfter: number };
}

/** The heap's growth over some ticks, plus what the browser's trace says that collections freed meanwhile. */
async function traceGarbage(browser: Browser, page: Page, ticks: number): Promise<Garbage> {
  const session = await page.context().newCDPSession(page);
  const heapBytes = async (): Promise<number> => (await session.send('Runtime.getHeapUsage')).usedSize;
  await browser.startTracing(page, { categories: ['-*', 'v8'] });
  const before = await heapBytes();
  await session.send('Runtime.evaluate', { expression: `benchmark.repeat(${ticks})` });
  let bytes = (await heapBytes()) - before;
  const events: TraceEvent[] = JSON.parse((await browser.stopTracing()).toString()).traceEvents;
  const collections = events.filter(({ name, args }) => /^M..orGC$/.test(name) && args.usedHeapSizeAfter !== undefined);
  for (const { args } of collections) bytes += args.usedHeapSizeBefore - args.usedHeapSizeAfter;
  return { heapBytesPerTick: Math.max(0, bytes) / ticks, collections: collections.length };
}

/** A new window keeps the browser busy for a second or two, which would land in the fastest contenders' timings. */
async function untilQuiet(): Promise<void> {
  const busyMs = (): number => cpus().reduce((sum, { times }) => sum + times.user + times.nice + times.sys, 0);
  for (let tries = 0, quiet = 0; tries < 20 && quiet < 2; tries++) {
    const before = busyMs();
    await setTimeout(300);
    quiet = busyMs() - before <= 20 ? quiet + 1 : 0;
  }
}

/** A page that has idled gets a major collection to save memory, which would be charged to the contender. */
const NO_IDLE_COLLECTIONS = '--js-flags=--no-memory-reducer';

const LAUNCHERS: Record<Graphics, () => Promise<Browser>> = {
  mesa: () => launchChromium('webgl', [NO_IDLE_COLLECTIONS]),
  // Without a window, Chromium has to be allowed the fallback that it otherwise takes by itself.
  swiftshader: () => launchChromium(undefined, [NO_IDLE_COLLECTIONS, '--enable-unsafe-swiftshader']),
  webgpu: () => launchChromium('webgpu', [NO_IDLE_COLLECTIONS]),
};

async function openChromium(): Promise<Runner> {
  const config: InlineConfig = {
    ...BUILD,
    // typedarray-pool was written for Browserify.
    define: { global: 'globalThis' },
    build: { outDir: repoPath('out/bench/page'), emptyOutDir: true },
    preview: {
      host: '127.0.0.1',
      port: 0,
      // These make the clock step by 5 µs instead of 100.
      headers: { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' },
    },
  };
  installChromium();
  await build(config);
  const server = await preview(config);
  let launched: Graphics = 'mesa';
  let browser = await LAUNCHERS[launched]();
  return {
    version: `Chromium ${browser.version()}`,
    async measure(workload, contender) {
      const { graphics = 'mesa' } = WORKLOADS[workload];
      if (graphics !== launched) {
        await browser.close();
        browser = await LAUNCHERS[graphics]();
        launched = graphics;
      }
      const page = await browser.newPage();
      try {
        await page.goto(server.resolvedUrls?.local[0] ?? '');
        await untilQuiet();
        const timed = await page.evaluate(([name, who]) => benchmark.time(name, who), [workload, contender]);
        return { ...timed, ...(await traceGarbage(browser, page, garbageTicks(WORKLOADS[workload]))) };
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      await server.close();
    },
  };
}

export const RUNTIMES: Record<Runtime, () => Promise<Runner>> = { node: openNode, chromium: openChromium };
