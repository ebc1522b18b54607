import type { Page } from 'playwright-core';
import type { Game } from '../../demo/game/game.js';
import { runFrames } from './site.js';

/**
 * Plays the page with real key presses. `twin` is the same game in Node: the bot looks at it to choose the keys for
 * each frame, and it gets the input that those keys should give.
 */
export async function playWithKeys(page: Page, twin: Game, ticksPerFrame: number, done: () => boolean) {
  const held = new Set<string>();
  while (!done()) {
    twin.playBot();
    const { moveX, moveY, fire, focus, bomb } = twin.input;
    const keys = { ArrowLeft: moveX < 0, ArrowRight: moveX > 0, w: moveY < 0, s: moveY > 0, Space: fire, Shift: focus };
    const presses = Object.entries(keys).map(([key, down]) => {
      if (down === held.has(key)) return undefined;
      held[down ? 'add' : 'delete'](key);
      return page.keyboard[down ? 'down' : 'up'](key);
    });
    await Promise.all(presses);
    if (bomb) await page.keyboard.press('x');
    await runFrames(page, 1, ticksPerFrame);
    for (let tick = 0; tick < ticksPerFrame; tick++) {
      twin.tick();
      twin.input.bomb = false;
    }
  }
  for (const key of held) await page.keyboard.up(key);
}
