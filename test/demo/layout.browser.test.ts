import type { Page } from 'playwright-core';
import { describe, expect, test } from 'vitest';
import { Phase } from '../../demo/game/state.js';
import { runFrames, useDemo } from './site.js';

const open = useDemo();

/** How to get to each screen from the one before. Where there is a choice, it shows its longest words. */
const SCREENS = {
  title: 'session.savedRun.level = undefined, session.quit()',
  guide: 'session.showGuide()',
  watching: 'session.back(), session.watch()',
  warning: `session.restart(), game.loadLevel(2), game.state.phase = ${Phase.Warning}`,
  boss: `game.state.phase = ${Phase.Boss}`,
  paused: 'session.pause()',
  'title with a save': 'session.quit()',
  'title with a bad save': `localStorage['framemem-demo-saved-run'] = '?', session.continueRun()`,
  'offer to rewind': `session.restart(), play(200), game.scene.Player.respawn[game.scene.player] = 9`,
  'offer under a banner': `game.state.phase = ${Phase.Warning}, game.state.phaseTicks = 1`,
  'rewind under a banner': 'game.rewind.hold(true)',
  'context lost': 'game.rewind.hold(false), session.setContextLost(true)',
  'game over': `session.setContextLost(false), session.confirm(), game.state.level = 1, end(${Phase.GameOver})`,
  victory: `session.restart(), end(${Phase.Victory})`,
};

async function show(page: Page, steps: string) {
  await page.evaluate(`{
    const { game, session } = demo;
    const end = (phase) => Object.assign(game.state, { phase, phaseTicks: 100, score: 12345678 });
    const play = (ticks) => Array.from({ length: ticks }, () => game.tick());
    ${steps};
  }`);
  await runFrames(page, 1, 0);
}

/** Runs in the page. Lists the words and buttons that are too small, cut off, or on top of one another. */
function findUnreadable() {
  const screen = document.querySelector(`.screen#${document.body.dataset.screen}`);
  const selector = 'h1, h2, p, li, th, td, button, label, progress, small, strong, #score, .stock';
  const roots = screen
    ? [screen, ...(screen.id === 'guide' ? [] : [corner, document.getElementById('thumb-buttons')])]
    : [game];
  const frame = roots[0].getBoundingClientRect();
  const parts = roots
    .flatMap((root) => [...root.querySelectorAll(selector)])
    .filter((part) => part.checkVisibility())
    .map((part) => {
      const words = new Range();
      words.selectNodeContents(part);
      const ink = part.matches('p, label, small, strong') ? words : part;
      return { part, name: part.id || part.textContent || part.className, box: ink.getBoundingClientRect() };
    });
  const overlap = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 2;
  return parts.flatMap(({ part, name, box }, index) => {
    const faults = parts.slice(0, index).flatMap((other) => (overlap(box, other.box) ? `is on ${other.name}` : []));
    const margins = [box.left - frame.left, box.top - frame.top, frame.right - box.right, frame.bottom - box.bottom];
    if (Math.min(...margins) < -1) faults.push('is cut off');
    if (Number.parseFloat(getComputedStyle(part).fontSize) < 11) faults.push('is too small');
    return faults.map((fault) => `${name} ${fault}`);
  });
}

/** Whether all of it is in the window, with no scrolling. */
const isInView = (page: Page, selector: string) =>
  page
    .locator(selector)
    .first()
    .evaluate(
      (element) =>
        new Promise((resolve) => {
          new IntersectionObserver(([{ intersectionRatio }]) => resolve(intersectionRatio > 0.97)).observe(element);
        }),
    );

async function expectReadable(sizes: string[], isMobile: boolean) {
  const page = await open('?seed=1&stress=0', { isMobile, hasTouch: isMobile, reducedMotion: 'reduce' });
  for (const size of sizes) {
    const [width, height] = size.split('x').map(Number);
    await page.setViewportSize({ width, height });
    for (const [screen, steps] of Object.entries(SCREENS)) {
      await show(page, steps);
      expect.soft(await page.evaluate(findUnreadable), `${screen} at ${size}`).toEqual([]);
      if (screen === 'guide') expect.soft(await isInView(page, '#guide .pickups'), size).toBe(true);
    }
    await show(page, SCREENS.title);
    const help = page.locator('#title :is([data-action=showGuide], [data-copy=controls]):visible');
    expect.soft(await help.count(), `the controls, or the way to them, at ${size}`).toBe(1);
    for (const part of ['#field', '#storage', '#stress', '#hud .verdict', '#hud .graph']) {
      expect.soft(await isInView(page, part), `${part} at ${size}`).toBe(true);
    }
    const field = await page.locator('#field').boundingBox();
    expect.soft(Math.max(field.width / width, field.height / height), size).toBeGreaterThan(0.6);
  }
}

describe.each([
  ['by touch', ['320x568', '568x320'], ['390x664', '390x844', '802x293', '844x390', '768x1024'], true],
  [
    'with a mouse',
    ['500x400', '1280x720'],
    ['800x600', '800x800', '1024x768', '1280x560', '1280x600', '1920x1080'],
    false,
  ],
])('%s, every screen can be read, and the verdict and the graph show with the switch', (_, few, others, isMobile) => {
  test(`at ${few}`, () => expectReadable(few, isMobile));
  test(`at ${others}`, { tags: 'soak' }, () => expectReadable(others, isMobile));
});

test('control: small, cut off and covered words are found', async () => {
  const page = await open('?seed=1&stress=0');
  await show(page, `${SCREENS.warning}, ${SCREENS.boss}`);
  await page.addStyleTag({
    content: '#score { font-size: 6px } .stock { translate: -50px } #boss { position: relative; left: 60px }',
  });
  expect(await page.evaluate(findUnreadable)).toEqual(
    expect.arrayContaining(['score is too small', 'stock is cut off', 'pause-button is on boss-health']),
  );
  expect(await isInView(page, '#hud footer')).toBe(false);
});
