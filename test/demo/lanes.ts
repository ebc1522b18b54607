import { LEVELS } from '../../demo/game/content/levels.js';
import { Frame } from '../../demo/game/frames.js';
import { Game } from '../../demo/game/game.js';
import { Phase } from '../../demo/game/state.js';
import { FOCUS_SPEED, PLAYER_RADIUS } from '../../demo/game/systems/player.js';
import { spawnEnemy } from '../../demo/game/systems/waves.js';
import { CENTRE_X, EDGE, HEIGHT, WIDTH } from '../../demo/game/units.js';
import { run } from './play.js';

/** A slow ship crosses one cell in two ticks. */
const CELL = 2 * FOCUS_SPEED;
const TOP = HEIGHT - 230;
const COLUMNS = Math.floor((WIDTH - 2 * EDGE) / CELL);
const ROWS = Math.floor((HEIGHT - EDGE - TOP) / CELL);

/** A boss that keeps to one attack, and a ship that nothing hurts. */
export function bossAttack(level: number, stage: number) {
  const game = new Game();
  const { Enemy, Player, player } = game.scene;
  game.state.phase = Phase.Boss;
  Player.shield[player] = 1_000_000;
  Enemy.stage[spawnEnemy(game.scene, LEVELS[level].boss, CENTRE_X, Frame.Gem)] = stage;
  return game;
}

/**
 * Follows every path at once. Returns whether a slow ship in the bottom third of the field can stay `margin` pixels
 * clear of every bullet for that long.
 */
export function hasLane(game: Game, ticks: number, margin: number) {
  const { bullets } = game.scene;
  const { x, y, radius } = bullets.columns;
  let reached = new Uint8Array(COLUMNS * ROWS).fill(1);
  for (let tick = 0; tick < ticks; tick += 2) {
    run(game, 2);
    const last = reached;
    reached = last.map((here, cell) => {
      const column = cell % COLUMNS;
      const beside = (column > 0 && last[cell - 1]) || (column < COLUMNS - 1 && last[cell + 1]);
      return here || beside || (cell >= COLUMNS && last[cell - COLUMNS]) || last[cell + COLUMNS] || 0;
    });
    for (let row = 0; row < bullets.count; row++) {
      const [across, down] = [(x[row] - EDGE) / CELL, (y[row] - TOP) / CELL];
      const reach = (radius[row] + PLAYER_RADIUS + margin) / CELL;
      for (let j = Math.max(0, Math.ceil(down - reach)); j <= Math.min(ROWS - 1, down + reach); j++) {
        const half = Math.sqrt(reach ** 2 - (j - down) ** 2);
        const [from, to] = [Math.max(0, Math.ceil(across - half)), Math.min(COLUMNS, Math.floor(across + half) + 1)];
        if (from < to) reached.fill(0, j * COLUMNS + from, j * COLUMNS + to);
      }
    }
  }
  return reached.includes(1);
}
