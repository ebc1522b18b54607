import { expect } from 'vitest';
import type { Game } from '../../demo/game/game.js';

export const MODES = ['framemem', 'heap'] as const;

export function run(game: Game, ticks: number) {
  for (let tick = 0; tick < ticks; tick++) game.tick();
}

export function runUntil(game: Game, done: () => boolean, maxTicks = 30_000) {
  for (let tick = 0; tick < maxTicks && !done(); tick++) game.tick();
  expect(done(), `not reached in ${maxTicks} ticks: ${done}`).toBe(true);
}

/** The names of the pools and arenas that have refused anything. */
export const refusers = (game: Game) =>
  game.memory.gauges.filter((gauge) => gauge.refusals > 0).map(({ name }) => name);
