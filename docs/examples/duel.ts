// The rules of the rollback example. They know nothing of the network, and keep all of their state in the level arena.
import { compileKernel, compileSpawner, type FrameMemory, Grid, List, Pool, packColor } from 'framemem';

export const FIELD = 400;
/** An input is a direction, from 0 for up and left to 8 for down and right. */
export const inputOf = (right: number, down: number): number => right + 1 + 3 * (down + 1);
export const STILL = inputOf(0, 0);

const COLORS = [packColor(0x40c8ff), packColor(0xffa030)];
const TICKS_BETWEEN_VOLLEYS = 40;
const F = Float32Array;
export const BODY = { x: F, y: F, vx: F, vy: F, size: F, color: Uint32Array };

export function buildDuel(memory: FrameMemory) {
  const { level, frame } = memory;
  const ships = new Pool(level, {
    name: 'ships',
    capacity: 2,
    columns: { ...BODY, input: Uint8Array, score: Int32Array },
  });
  const shots = new Pool(level, { name: 'shots', capacity: 500, columns: { ...BODY, owner: Uint8Array } });
  const sparks = new Pool(level, { name: 'sparks', capacity: 2000, columns: BODY });
  const shotGrid = new Grid(shots, { x: 'x', y: 'y', cellSize: 32 });
  const near = new List(Int32Array, frame);

  // Formulas give the same bits in every browser. `Math.sin` does not, and `Math.random` cannot be rolled back.
  const steer = compileKernel(
    ships,
    [],
    `vx = 0.9 * vx + 0.35 * (input % 3 - 1);
     vy = 0.9 * vy + 0.35 * (floor(input / 3) - 1);
     x = clamp(x + vx, 16, ${FIELD - 16});
     y = clamp(y + vy, 16, ${FIELD - 16});`,
  );
  const fire = compileSpawner(
    shots,
    ['player', 'tint', 'fromX', 'fromY', 'toX', 'toY'],
    `const angle = atan2(toY - fromY, toX - fromX) + 0.45 * (index - (count - 1) / 2);
     x = fromX; y = fromY; vx = 2 * cos(angle); vy = 2 * sin(angle);
     size = 0.8; color = tint; owner = player;`,
  );
  const fly = compileKernel(shots, [], `x += vx; y += vy; if (min(x, y) < 0 || max(x, y) > ${FIELD}) kill();`);
  const burst = compileSpawner(
    sparks,
    ['tint', 'atX', 'atY'],
    `const angle = random() * 2 * PI, speed = 2.5 * random();
     x = atX; y = atY; vx = speed * cos(angle); vy = speed * sin(angle);
     size = 0.5; color = tint;`,
  );
  const fade = compileKernel(sparks, [], 'x += vx; y += vy; size -= 0.015; if (size <= 0) kill();');

  const { x, y, size, color, input, score } = ships.columns;
  ships.spawnMany(2);
  x.set([0.25 * FIELD, 0.75 * FIELD]);
  y.fill(0.5 * FIELD);
  size.fill(2.4);
  color.set(COLORS);

  function takeHits(player: number): void {
    const count = shotGrid.within(x[player], y[player], 14, near);
    for (let index = 0; index < count; index++) {
      const shot = near.get(index);
      if (shots.columns.owner[shot] === player) continue;
      shots.kill(shot);
      score[1 - player]++;
      burst(40, COLORS[player], x[player], y[player]);
    }
  }

  /** The next state depends on nothing but the arena and these arguments. */
  function step(tick: number, firstInput: number, secondInput: number): void {
    input[0] = firstInput;
    input[1] = secondInput;
    steer();
    fly();
    fade();
    shotGrid.rebuild();
    for (let player = 0; player < 2; player++) {
      takeHits(player);
      if (tick % TICKS_BETWEEN_VOLLEYS > 0) continue;
      fire(5, player, COLORS[player], x[player], y[player], x[1 - player], y[1 - player]);
    }
    memory.endTick();
  }

  return { ships, shots, sparks, step };
}
