import { sectionTotals } from 'framemem/profiler';
import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { download, expectText, press, runFrames, stall, stallRow, useGamePage } from './game-page.js';

const open = useGamePage();

const focusedInHud = (page: Page) =>
  page.evaluate(() => document.querySelector('framemem-hud').shadowRoot.activeElement?.ariaLabel ?? null);

describe('what it shows', () => {
  it('says "unavailable" without performance.memory, and still shows the allocators', async () => {
    const page = await open('calls&garbage=100000', {}, () => delete Performance.prototype.memory);
    await expectText(page, '.allocator', /^frame250 kB250 kB1.00 MB320 kB$/);
    expect(await page.locator('.tile .figure').allTextContents()).toEqual([
      expect.any(String),
      'unavailable',
      'unavailable',
    ]);
    expect(await page.locator('.lane.heap').textContent()).toBe('heap unavailable');
    expect(await page.locator('.verdict').textContent()).toBe('Heap unknown');
  });

  it('adds and drops allocators by itself, and names only the full pool that refuses rows', async () => {
    const page = await open('calls');
    await page.evaluate(() => {
      game.addPool('ships', 2).spawnMany(2);
      const bullets = game.addPool('bullets', 10);
      game.eachFrame = () => bullets.trySpawn();
    });
    await expectText(page, '.notices', /^Pool "bullets" stays full and refused \d+ requests/m);
    expect(await page.locator('.allocator[data-level=high]').allTextContents()).toEqual(['bullets10101020']);
    expect(await page.locator('.notices').textContent()).not.toContain('ships');
    await expectText(page, '.allocators', /ships222–/);
    await page.evaluate(() => (game.hud.recorder.memory = undefined));
    await expect.poll(() => page.locator('.allocator').count(), { timeout: 60_000 }).toBe(0);
  });

  it('shows no made-up zero before its first frame', async () => {
    const page = await open('calls');
    const firstText = await page.evaluate(() => {
      game.addPool('bullets', 10).spawnMany(7);
      game.hud = game.attachHud({ memory: game.memory });
      return document.querySelector('framemem-hud').shadowRoot.textContent;
    });
    expect(firstText).toMatch(/Garbage \/ frame–.*bullets7710/);
  });

  it('shows a notice and no NaN on a clock that steps by 100 ms', async () => {
    const page = await open('calls', {}, () => {
      const coarse = (ms) => Math.floor(ms / 100) * 100;
      const [now, request] = [performance.now.bind(performance), requestAnimationFrame];
      performance.now = () => coarse(now());
      window.requestAnimationFrame = (callback) => request((ms) => callback(coarse(ms)));
    });
    await expectText(page, '.notices', /too coarse/);
    await page.locator('.graph').press('ArrowLeft');
    expect(await page.locator('.hud').textContent()).not.toMatch(/NaN|Infinity|undefined/);
  });

  it('keeps names as text', async () => {
    const name = '<img src=x onerror=alert(1)>';
    const page = await open('calls');
    await page.evaluate((name) => {
      game.section = name;
      game.addPool(name, 1);
      game.eachFrame = () => game.hud.recorder.mark(name);
    }, name);
    await expectText(page, '.allocators', /<img src=x/);
    await page.locator('.graph').press('ArrowLeft');
    expect((await page.locator('.breakdown').textContent()).split(name).length).toBeGreaterThan(3);
    expect(await page.locator('img').count()).toBe(0);
  });

  it.each([1, 2, 3])('draws its graph at a density of %i, and fits a phone', async (deviceScaleFactor) => {
    const page = await open('calls', { deviceScaleFactor, viewport: { width: 320, height: 568 }, hasTouch: true });
    await runFrames(page, 30);
    const { x, width } = await page.locator('.hud').boundingBox();
    expect([x, width]).toEqual([8, 304]);
    const drawn = await page.locator('canvas').evaluate((canvas) => {
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      return { density: canvas.width / canvas.clientWidth, colors: new Set(new Uint32Array(data.buffer)).size };
    });
    expect(drawn.density).toBe(deviceScaleFactor);
    expect(drawn.colors).toBeGreaterThan(3);
  });
});

describe('its controls', () => {
  it.each([320, 800])('cuts off no note and no evidence in a window of %i px', async (width) => {
    const page = await open('calls', { viewport: { width, height: 900 } });
    await stall(page, 200);
    await press(page, 'Pause');
    const cut = await page.locator('.hud').evaluate((hud) => {
      const notes = ['60 Hz assumed', 'est., +27.0 MB once', 'in this browser'];
      for (const [at, note] of hud.querySelectorAll('.tile > :last-child').entries()) note.textContent = notes[at];
      const parts = [...hud.querySelectorAll('.tile > *, .spike, .spike > *')];
      return parts.filter((it) => it.scrollWidth > it.clientWidth).map((it) => it.textContent);
    });
    expect(await page.locator('.evidence').count()).toBeGreaterThan(0);
    expect(cut).toEqual([]);
  });

  it('lists a spike, pauses on it with its breakdown, and forgets it at a reset', async () => {
    const page = await open('calls');
    await stall(page);
    await press(page, 'Pause');
    await stallRow(page).click();
    await expectText(
      page,
      '.breakdown',
      /missed.*"update > physics" took \d+ ms.*Ticks1.*physics\d+ ms.*frame250 kB of 1.00 MB/,
    );
    const frozen = await page.locator('.hud').textContent();
    await runFrames(page, 70);
    expect((await page.locator('.hud').textContent()).split('HUD:')[0]).toBe(frozen.split('HUD:')[0]);
    await press(page, 'Reset');
    expect(await page.locator('.breakdown').isVisible()).toBe(false);
    await press(page, 'Pause');
    expect(await page.locator('.spike', { hasText: /physics" took \d{3}/ }).count()).toBe(0);
  });

  it('describes the frame under the pointer', async () => {
    const page = await open('calls');
    await stall(page);
    await press(page, 'Pause');
    const { x, y, width } = await page.locator('.graph').boundingBox();
    const described = [];
    for (let right = 4; right < width && !/physics\d{3}/.test(described.at(-1)); right += 16) {
      await page.mouse.move(x + width - right, y + 50);
      described.push(await page.locator('.breakdown').textContent());
    }
    expect(described.at(-1)).toMatch(/missed.*physics\d{3}/);
    await page.mouse.move(0, 0);
    expect(await page.locator('.allocators').isVisible()).toBe(true);
  });

  it('records through a pause and a reset, and downloads the recording', async () => {
    const page = await open('calls');
    await runFrames(page, 5);
    await press(page, 'Record');
    await runFrames(page, 20);
    await page.evaluate(() => game.hud.recorder.mark('boss'));
    await press(page, 'Pause');
    await press(page, 'Reset');
    await runFrames(page, 20);
    await press(page, 'Stop recording');
    await press(page, 'Reset');
    await expectText(page, '.take', /Recorded 0:\d\d–0:\d\d not saved/);
    const recording = await download(page);
    expect(recording.frames.count).toBeGreaterThanOrEqual(38);
    expect(recording.markers.map(({ name }) => name)).toEqual(['boss']);
    expect(recording.allocators.map(({ name }) => name)).toEqual(['frame', 'level', 'sparks']);
    expect(sectionTotals(recording).map(({ path }) => path)).toEqual(['update', 'update > physics', 'render']);
  });

  it('says when a recording reaches its limit', async () => {
    const page = await open();
    await press(page, 'Record');
    await page.evaluate(() => {
      const { recorder } = game.hud;
      // Long names reach the limit on the file's size soonest.
      const name = '敵'.repeat(200);
      while (recorder.state === 'recording') {
        recorder.displayFrame(performance.now());
        for (let section = 0; section < 10_000; section++) {
          recorder.begin(name);
          recorder.end();
        }
      }
    });
    await expectText(page, '.notices', /reached its limit/);
  });

  it('works by keyboard alone', async () => {
    const page = await open('calls');
    await runFrames(page, 20);
    const order = [];
    for (let stop = 0; stop < 6; stop++) {
      await page.keyboard.press('Tab');
      order.push(await focusedInHud(page));
    }
    expect(order.join()).toMatch(/^Collapse.*,Pause,Reset,Record,Download.*,Frames/);
    await page.keyboard.press('Home');
    await page.keyboard.press('ArrowRight');
    await expectText(page, '.breakdown', /^Frame 1 at/);
    await page.keyboard.press('Escape');
    expect(await page.getByLabel('Pause', { exact: true }).isVisible()).toBe(true);
    for (let stop = 0; stop < 5; stop++) await page.keyboard.press('Shift+Tab');
    await page.keyboard.press('Enter');
    expect((await page.locator('.hud').boundingBox()).height).toBeLessThan(50);
    await page.keyboard.press('Space');
    expect(await page.locator('.graph').isVisible()).toBe(true);
  });

  it("takes none of the game's input, and gives it none of its own", async () => {
    const page = await open();
    await page.evaluate(() => {
      window.heard = [];
      for (const type of ['keydown', 'pointerdown']) {
        addEventListener(type, (event) =>
          heard.push(event.defaultPrevented ? 'prevented' : (event.key ?? event.target.tagName)),
        );
      }
    });
    await press(page, 'Pause');
    for (const key of ['Space', 'Enter', 'ArrowLeft', 'Escape']) await page.keyboard.press(key);
    const { x, y } = await page.locator('.tiles').boundingBox();
    await page.mouse.click(x + 10, y + 10);
    expect(await page.evaluate(() => heard)).toEqual([' ', 'Enter', 'ArrowLeft', 'Escape', 'HTML']);
    expect(await focusedInHud(page)).toBe(null);
    expect(await page.getByLabel('Pause', { exact: true }).isVisible()).toBe(true);
  });
});

describe('its life', () => {
  it('leaves one overlay after 10 hot reloads, and none after two disposals', async () => {
    const page = await open();
    const counts = await page.evaluate(() => {
      const count = () => [
        document.querySelectorAll('framemem-hud').length,
        globalThis[Symbol.for('framemem.recorders')].length,
      ];
      const stale = game.hud;
      for (let reload = 0; reload < 10; reload++) game.hud = game.attachHud();
      stale.dispose();
      const reloaded = count();
      game.hud.dispose();
      game.hud.dispose();
      return [reloaded, count()];
    });
    expect(counts).toEqual([
      [1, 1],
      [0, 0],
    ]);
    await runFrames(page, 5);
    expect(await page.evaluate(() => game.hud.recorder.live.frames.count)).toBe(0);
  });

  it("docks in an element, and keeps using the previous HUD's recorder when it is handed over", async () => {
    const page = await open('calls');
    await page.evaluate(() => {
      const parent = document.body.appendChild(document.createElement('div'));
      parent.style.width = '400px';
      game.hud = game.attachHud({ parent, recorder: game.hud.recorder, collapsed: true });
    });
    await expectText(page, '.brief', /\d+ fps/);
    await page.evaluate(() => (game.hud.collapsed = false));
    await expectText(page, '.allocators', /sparks/);
    expect(await page.locator('.hud').boundingBox()).toMatchObject({ x: 8, width: 400 });
    expect(await page.evaluate(() => globalThis[Symbol.for('framemem.recorders')].length)).toBe(1);
  });

  it('refuses options that make no sense, and keeps the HUD that it has', async () => {
    const page = await open();
    const attach = (options) => page.evaluate((options) => game.attachHud(options ?? game.memory), options);
    await expect(attach({ parent: null })).rejects.toThrow('parent must be an element');
    await expect(attach({ corner: 'middle' })).rejects.toThrow('corner must be one of');
    await expect(attach({ colapsed: true })).rejects.toThrow('no option "colapsed". Did you mean "collapsed"?');
    await expect(page.evaluate(() => game.attachHud({ recorder: game.hud }))).rejects.toThrow('hud.recorder');
    await expect(attach(undefined)).rejects.toThrow('attachHud({ memory })');
    expect(await page.locator('framemem-hud').count()).toBe(1);
  });
});
