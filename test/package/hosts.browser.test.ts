import type { Browser } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { serveSite } from '../support/site.js';
import { probe } from './page/probe.js';

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

test.each([
  { policy: "script-src 'self' 'unsafe-eval'", backend: 'simd', mayEvaluate: true },
  { policy: "script-src 'self' 'wasm-unsafe-eval'", backend: 'simd', mayEvaluate: false },
  { policy: "script-src 'self'", backend: 'javascript', mayEvaluate: false },
])("under $policy, a page and a Worker get Node's results with $backend kernels", async ({ policy, ...host }) => {
  const site = await serveSite('test/package/page', { preview: { headers: { 'Content-Security-Policy': policy } } });
  onTestFinished(site.close);
  const page = await browser.newPage();
  const errors = collectErrors(page);
  await page.goto(site.url);

  const expected = { ...host, state: probe().state };
  expect(expected.state.x.length).toBeGreaterThan(100);
  expect(await page.evaluate(() => globalThis.results)).toEqual({ page: expected, worker: expected });
  expect(errors).toEqual([]);
  await page.close();
});
