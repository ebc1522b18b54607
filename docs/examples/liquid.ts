// The rules of the worker example. Both threads build this level, and only the worker runs it.
import { compileKernel, compileSpawner, FrameMemory, Grid, Pool } from 'framemem';
import { clamp, hypot, mix, random, rgba, sin, smoothstep, within } from 'framemem/formulas';

export const WIDTH = 960;
export const HEIGHT = 540;
const DROPS = 4000;
/** Drops that are closer than this push each other apart. */
const REACH = 10;
const STIFFNESS = 0.9;
const VISCOSITY = 0.04;

export function buildLiquid() {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
  const columns = { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array, color: Uint32Array };
  const drops = new Pool(memory.level, { name: 'drops', capacity: 5000, columns });
  const grid = new Grid(drops, { x: 'x', y: 'y', cellSize: REACH });

  const pour = compileSpawner(drops, (drop) => {
    drop.x = random() * WIDTH;
    drop.y = mix(0.4, 1, random()) * HEIGHT;
  });

  const collide = compileKernel(drops, (drop) => {
    const { x, y, vx, vy } = drop;
    for (const other of within(grid, x, y, REACH)) {
      const dx = x - other.x;
      const dy = y - other.y;
      const push = STIFFNESS * (1 / (hypot(dx, dy) + 0.01) - 1 / REACH);
      drop.vx += dx * push + VISCOSITY * (other.vx - vx);
      drop.vy += dy * push + VISCOSITY * (other.vy - vy);
    }
  });

  const flow = compileKernel(drops, (drop, tick: number, isHeld: number, pointerX: number, pointerY: number) => {
    // The spoon follows the pointer, or else swings by itself.
    const dx = drop.x - (isHeld ? pointerX : WIDTH * (0.5 + 0.4 * sin(tick / 110)));
    const dy = drop.y - (isHeld ? pointerY : HEIGHT * 0.8);
    const distance = hypot(dx, dy) + 0.01;
    const push = (1.2 * (1 - smoothstep(50, 80, distance))) / distance;
    drop.vx = clamp(drop.vx + dx * push, -6, 6);
    drop.vy = clamp(drop.vy + dy * push + 0.03, -6, 6);
    drop.x += drop.vx;
    drop.y += drop.vy;
    drop.vx += 0.3 * (clamp(drop.x, 6, WIDTH - 6) - drop.x);
    drop.vy += 0.3 * (clamp(drop.y, 6, HEIGHT - 6) - drop.y);
    const foam = hypot(drop.vx, drop.vy) / 5;
    drop.color = rgba(0.05 + 0.6 * foam * foam, 0.25 + 0.6 * foam, 1, 0.6);
  });

  /** `pointer` holds 1 if it is down, and then its x and y. */
  function step(pointer: Int32Array): void {
    grid.rebuild();
    collide();
    flow(memory.ticks, pointer[0], pointer[1], pointer[2]);
    memory.endTick();
  }

  pour(DROPS);
  return { memory, drops, step };
}
