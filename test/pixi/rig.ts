import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, describe, expect } from 'vitest';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { type Site, serveSite } from '../support/site.js';

/** The GPU works a corner out in 32 bits and Pixi in 64, so a pixel whose centre is on an edge can go either way. */
export const EDGE_PIXELS = 8;

export interface Rig {
  name: 'webgl' | 'webgpu';
  page: Page;
  /** Loads the page afresh. */
  reload(): Promise<void>;
  /** Runs `body` in the page, with the kit that page/main.ts makes. */
  run(body, argument?): Promise<unknown>;
}

/** Declares the same tests on WebGL and on WebGPU. Any error or warning in the console fails a test. */
export function onBothRenderers(declare: (rig: Rig) => void, chromiumArgs: string[] = []) {
  let site: Site;
  beforeAll(async () => {
    site = await serveSite('test/pixi/page');
  });
  afterAll(() => site.close());

  describe.each(['webgl', 'webgpu'] as const)('on %s', (name) => {
    let browser: Browser;
    let complaints: string[];
    const rig = {
      name,
      async reload() {
        await rig.page.goto(`${site.url}?renderer=${name}`);
        await rig.page.waitForFunction('window.kit');
        expect(await rig.run((kit) => kit.renderer.name)).toBe(name);
      },
      run: (body, argument) => rig.page.evaluate(`(${body})(kit, ${JSON.stringify(argument)})`),
    } as Rig;

    beforeAll(async () => {
      browser = await launchChromium(name, chromiumArgs);
      rig.page = await browser.newPage();
      complaints = collectErrors(rig.page);
      // GL and WebGPU report misuse as warnings.
      rig.page.on('console', (message) => {
        const expected = /GPU stall due to ReadPixels|CONTEXT_LOST_WEBGL/.test(message.text());
        if (message.type() === 'warning' && !expected) complaints.push(message.text());
      });
      await rig.reload();
    });
    afterEach(async () => {
      await rig.run((kit) => kit.memory.unloadLevel());
      expect(complaints.splice(0)).toEqual([]);
    });
    afterAll(() => browser.close());
    declare(rig);
  });
}
