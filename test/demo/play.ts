import { expect } from 'vitest';
import type { Kind } from '../../demo/game/content/enemies.js';
import { Frame } from '../../demo/game/frames.js';
import { Game } from '../../demo/game/game.js';
import { spawnEnemy } from '../../demo/game/systems/waves.js';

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

/** Input that follows from the tick's number alone. It runs into things, bombs and dies. */
export function playWildly({ input, state }: Game) {
  const step = state.ticks >> 5;
  input.moveX = ((step * 37) % 129) - 64;
  input.moveY = ((step * 53) % 129) - 64;
  input.fire = step % 9 > 0;
  input.bomb = step % 23 === 0;
  input.focus = step % 5 === 0;
}

/** A level in which no wave ever comes, with the ship's shield down. */
export function emptyField(options = {}) {
  const game = new Game(options);
  const { scene, state } = game;
  const { Body, Player, player, bullets } = scene;
  state.phaseTicks = -1_000_000;
  Player.shield[player] = 0;
  const ship = () => ({ x: Body.x[player], y: Body.y[player] });
  const bulletAt = (x: number, y: number) => {
    const row = bullets.spawn();
    for (const [name, value] of Object.entries({ x, y, radius: 3 })) bullets.columns[name][row] = value;
  };
  const enemyAt = (kind: Kind, x: number, y: number) => {
    const eid = spawnEnemy(scene, kind, x, Frame.Gem);
    Body.y[eid] = y;
    return eid;
  };
  return { game, ...scene, ship, bulletAt, enemyAt };
}
