import { expect, test } from 'vitest';
import { openCopy } from './editable-copy.js';
import { watchCanvas } from './watch-canvas.js';

const FILES = ['react.html', 'react.tsx', 'aquarium.tsx', 'use-level.ts', 'swarm.ts', 'style.css'];

test('React Three Fiber: under StrictMode and through hot reloads there is one level, and its fish are drawn', async () => {
  const { page, errors, edit } = await openCopy(FILES);
  const fishPools = "window.memory?.gauges.filter(({ name }) => name === 'fish')";
  /** Waits for a new pool of fish, and returns how many allocators there are then. */
  async function nextSwarm(count: number) {
    await page.waitForFunction(`${fishPools}?.some((pool) => pool !== window.lastPool && pool.count === ${count})`);
    expect(await page.evaluate(`[window.lastPool?.disposed ?? true, ${fishPools}.length]`)).toEqual([true, 1]);
    expect((await watchCanvas(page, 'any', ({ pixels }) => pixels > 500, '#root canvas')).pixels).toBeGreaterThan(500);
    return page.evaluate(`window.lastPool = ${fishPools}[0], memory.gauges.length`);
  }

  const allocators = await nextSwarm(600);
  await edit('aquarium.tsx', 'MAX_STEP_SECONDS = 0.1', 'MAX_STEP_SECONDS = 0.05');
  expect(await nextSwarm(600)).toBe(allocators);
  await edit('swarm.ts', 'FISH = 600', 'FISH = 200');
  expect(await nextSwarm(200)).toBe(allocators);
  expect(errors).toEqual([]);

  await page.evaluate('window.pageBeforeMistake = true');
  await edit('swarm.ts', 'vx -= one.x *', 'vx -= one.xx *');
  await expect.poll(() => errors.join()).toContain('xx');
  expect(await page.evaluate(`${fishPools}.length`)).toBe(0);
  await edit('swarm.ts', 'vx -= one.xx *', 'vx -= one.x *');
  expect(await nextSwarm(200)).toBe(allocators);
  expect(await page.evaluate('window.pageBeforeMistake')).toBe(true);
});

test('Hot reloading: an edit changes the running embers, a broken one does not, and the past still restores', async () => {
  const files = ['live-edit.html', 'live-edit.ts', 'ember-rules.ts', 'fixed-step.ts', 'glow.ts', 'style.css'];
  const { page, errors, edit } = await openCopy(files);
  const [RED, GREEN] = ['rgba(1, heat, heat * heat * 0.5)', 'rgba(0, 1, 0)'];
  /** Makes the embers white, and waits until the rule has painted the oldest green. */
  async function expectGreenRule() {
    await page.evaluate('embers.columns.color.fill(-1), 0');
    await page.waitForFunction('embers.columns.color[0] === 0xff00ff00');
  }
  await page.waitForFunction('window.embers?.count > 100');
  await page.evaluate('window.firstEmbers = embers, 0');

  await edit('ember-rules.ts', RED, GREEN);
  await expectGreenRule();
  expect((await watchCanvas(page, 'green', ({ pixels }) => pixels > 200)).pixels).toBeGreaterThan(200);

  const rewind = "document.querySelector('button').click()";
  const rewindToRed = `{ for (let times = 0; times < 100; times++) ${rewind}; embers.columns.color[0] !== 0xff00ff00 || embers.count === 0 }`;
  expect(await page.evaluate(rewindToRed)).toBe(true);
  await expectGreenRule();
  expect(errors).toEqual([]);

  await edit('ember-rules.ts', 'ember.life--', 'ember.lief--');
  await page.getByText(/ember-rules.ts:29:9: .*Did you mean "life"/).waitFor();
  await expectGreenRule();

  await edit('ember-rules.ts', 'ember.lief--', 'while (true) ember.life--');
  await page.locator('vite-error-overlay').getByText('ember-rules.ts:29:3: The only loops').first().waitFor();
  await expectGreenRule();

  await edit('ember-rules.ts', 'while (true) ', '');
  await page.getByText('The new rules are running.').waitFor();
  expect(await page.evaluate('window.firstEmbers === embers')).toBe(true);
});
