import { findSpikes, formatMoment, formatMs } from 'framemem/profiler';
import { expect, it } from 'vitest';
import { download, press, runFrames, stall, useGamePage } from './game-page.js';

const open = useGamePage();
const markersOf = ({ markers }) => markers.map(({ name }) => name).filter((name) => name !== 'HUD download');
const saveButton = (page, index) => page.getByRole('button', { name: 'Save' }).nth(index);

async function record(page, marker: string) {
  await press(page, 'Record');
  await runFrames(page, 5);
  await page.evaluate((marker) => game.hud.recorder.mark(marker), marker);
  await runFrames(page, 5);
}

it('loses no recording to a double click, another recording, a new HUD or a disposal', async () => {
  const page = await open('calls');
  await record(page, 'first');
  await page.getByLabel('Stop recording').dblclick();
  expect(await page.evaluate(() => game.hud.recorder.state)).toBe('idle');
  await record(page, 'second');
  await page.evaluate(() => (game.hud = game.attachHud()));
  await record(page, 'third');
  await page.evaluate(() => {
    game.hud.dispose();
    game.hud = game.attachHud();
  });
  await press(page, 'Reset');
  for (const [index, marker] of ['first', 'second', 'third'].entries()) {
    expect(markersOf(await download(page, saveButton(page, index)))).toEqual([marker]);
  }
  await press(page, 'Reset');
  expect(await page.locator('.take').count()).toBe(0);
});

it('asks before a recording that was not saved is discarded, or its page is left', async () => {
  const page = await open();
  await record(page, 'kept');
  await press(page, 'Stop recording');
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).dismiss();
  await page.getByRole('button', { name: 'Discard' }).dblclick();
  expect(await page.locator('.take').count()).toBe(1);
  await press(page, 'Sure?');
  expect(await page.locator('.take').count()).toBe(0);
});

it.each([
  ['stopped, and its HUD disposed of', 'Stop recording', () => game.hud.dispose()],
  ['cut short by a disposal', 'Reset', () => game.hud.dispose()],
  ['running under a new HUD', 'Reset', () => void game.attachHud({ recorder: game.hud.recorder })],
])('asks before the page is left with a recording that is %s', async (_, button, change) => {
  const page = await open();
  const wouldAsk = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
  expect(await wouldAsk()).toBe(false);
  await record(page, 'kept');
  await press(page, button);
  await page.evaluate(change);
  expect(await wouldAsk()).toBe(true);
});

it('shows a running recording while it is collapsed', async () => {
  const page = await open();
  await press(page, 'Record');
  await press(page, 'Collapse the framemem HUD');
  expect(await page.locator('.hud').innerText()).toMatch(/● Recording 0:\d\d/);
});

it('downloads what is on screen while paused, with the very spikes and times that it lists', async () => {
  const page = await open('calls');
  await record(page, 'earlier');
  expect(markersOf(await download(page))).toEqual(['earlier']);
  await stall(page, 200);
  await press(page, 'Reset');
  await stall(page, 300);
  await press(page, 'Pause');
  const listed = await page.locator('.spike').allTextContents();
  const spikes = findSpikes(await download(page)).reverse();
  expect(spikes.some(({ intervalMs }) => intervalMs > 250)).toBe(true);
  expect(listed).toEqual(
    spikes.map((it) => `${formatMoment(it.startMs)}${formatMs(it.intervalMs)}${it.title} ${it.evidence}`),
  );
});
