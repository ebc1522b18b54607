import type { Browser, Page } from 'playwright-core';
import type { InlineConfig } from 'vite';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { ONLY_FOR_WEBGL } from '../../src/cli/browser/launch.js';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { type Site, serveSite } from '../support/site.js';

/** The GPU works a corner out in 32 bits and an engine in 64, so a pixel whose centre is on an edge can go either way. */
export const EDGE_PIXELS = 8;

/** Byte counts then repeat however busy the machine is. */
const OPTIMISE_AT_ONCE = '--js-flags=--no-concurrent-recompilation --no-concurrent-osr';
/** Code that runs once a frame stays unoptimised for minutes. This makes that worst case last. */
export const NEVER_OPTIMISE = '--js-flags=--no-opt --no-maglev';

const EXPECTED_WARNINGS = [
  'GPU stall due to ReadPixels',
  'CONTEXT_LOST_WEBGL',
  'WebGL Context lost',
  'WebGL Context restored',
  // From Pixi 8.14, whatever it draws.
  'canvas configured with a different format',
  // From three.js, for any texture or geometry that is disposed after a lost context.
  'object does not belong to this context',
  // From three.js on SwiftShader, for any call of compileAsync.
  'KHR_parallel_shader_compile extension not supported',
];

export interface Rig {
  /** The renderer that the page is asked for. */
  name: string;
  page: Page;
  /** Loads the page afresh. */
  reload(): Promise<void>;
  /** Runs `body` in the page, with the kit that the page's main.ts makes. */
  run(body, argument?): Promise<unknown>;
}

/** Builds and serves a folder once for all of a file's tests. Returns the call that gives its address. */
export function useSite(folder: string, overrides: () => InlineConfig = () => ({})) {
  let site: Site;
  beforeAll(async () => {
    site = await serveSite(folder, overrides());
  });
  afterAll(() => site?.close());
  return () => site.url;
}

interface RigOptions {
  url: () => string;
  renderer: string;
  /** By default, Mesa for WebGL. With `webgpu`, WebGL runs on SwiftShader. */
  graphics?: 'webgl' | 'webgpu';
  jsFlags?: string;
  /** The version that the page must report for its engine. */
  version?: string;
}

/** Declares the tests of `suites` on one page of one browser. Any error or warning in the console fails a test. */
export function onRenderer(options: RigOptions, ...suites: ((rig: Rig) => void)[]) {
  const { url, renderer, graphics = renderer === 'webgpu' ? 'webgpu' : 'webgl', jsFlags = OPTIMISE_AT_ONCE } = options;
  describe(`on ${renderer}${jsFlags === NEVER_OPTIMISE ? ', unoptimised' : ''}`, () => {
    let browser: Browser;
    let complaints: string[];
    const rig = {
      name: renderer,
      async reload() {
        await rig.page.goto(`${url()}?renderer=${renderer}`);
        await rig.page.waitForFunction('window.kit');
        expect(await rig.run((kit) => kit.rendererName)).toBe(renderer);
        if (options.version) expect(await rig.run((kit) => kit.version)).toBe(options.version);
      },
      run: (body, argument) => rig.page.evaluate(`(${body})(kit, ${JSON.stringify(argument)})`),
    } as Rig;

    beforeAll(async () => {
      browser = await launchChromium(graphics, [jsFlags, ...(graphics === 'webgl' ? ONLY_FOR_WEBGL : [])]);
      rig.page = await browser.newPage({ viewport: { width: 160, height: 160 } });
      rig.page.setDefaultTimeout(100_000);
      complaints = collectErrors(rig.page);
      // GL and WebGPU report misuse as warnings.
      rig.page.on('console', (message) => {
        const isExpected = EXPECTED_WARNINGS.some((part) => message.text().includes(part));
        if (message.type() === 'warning' && !isExpected) complaints.push(message.text());
      });
      await rig.reload();
    });
    afterEach(async () => {
      await rig.run((kit) => kit.memory.unloadLevel());
      const found = complaints.splice(0);
      expect(found.length, found[0]).toBe(0);
    });
    afterAll(() => browser?.close());
    for (const suite of suites) describe(suite.name, () => suite(rig));
  });
}
