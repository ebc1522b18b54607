// The rules of the worker example. Both threads build this level, and only the worker runs it.
import { compileKernel, compileSpawner, FrameMemory, Grid, List, Pool } from 'framemem';

export const WIDTH = 960;
export const HEIGHT = 540;
const DROPS = 4000;
/** Drops that are closer than this push each other apart. */
const REACH = 10;
const STIFFNESS = 0.9;
const VISCOSITY = 0.04;

export function buildLiquid() {
  const memory = new FrameMemory({ frameBytes: 4 << 20, levelBytes: 1 << 20 });
  const columns = { x: Float32Array, y: Float32Array, vx: Float32Array, vy: Float32Array, color: Uint32Array };
  const drops = new Pool(memory.level, { name: 'drops', capacity: 5000, columns });
  const grid = new Grid(drops, { x: 'x', y: 'y', cellSize: REACH });
  const [firsts, seconds] = [new List(Int32Array, memory.frame), new List(Int32Array, memory.frame)];

  const pour = compileSpawner(drops, [], `x = random() * ${WIDTH}; y = mix(0.4, 1, random()) * ${HEIGHT};`);
  const flow = compileKernel(
    drops,
    ['tick', 'isHeld', 'pointerX', 'pointerY'],
    `// The spoon follows the pointer, or else swings by itself.
     const dx = x - (isHeld ? pointerX : ${WIDTH} * (0.5 + 0.4 * sin(tick / 110)));
     const dy = y - (isHeld ? pointerY : ${HEIGHT} * 0.8);
     const distance = hypot(dx, dy) + 0.01;
     const push = 1.2 * (1 - smoothstep(50, 80, distance)) / distance;
     vx = clamp(vx + dx * push, -6, 6);
     vy = clamp(vy + dy * push + 0.03, -6, 6);
     x += vx;
     y += vy;
     vx += 0.3 * (clamp(x, 6, ${WIDTH - 6}) - x);
     vy += 0.3 * (clamp(y, 6, ${HEIGHT - 6}) - y);
     const foam = hypot(vx, vy) / 5;
     color = rgba(0.05 + 0.6 * foam * foam, 0.25 + 0.6 * foam, 1, 0.6);`,
  );

  // A formula sees only its own row, so what two rows do to each other is a loop.
  function collide(): void {
    const { x, y, vx, vy } = drops.columns;
    grid.rebuild();
    const count = grid.pairs(REACH, firsts, seconds);
    for (let pair = 0; pair < count; pair++) {
      const a = firsts.get(pair);
      const b = seconds.get(pair);
      const dx = x[a] - x[b];
      const dy = y[a] - y[b];
      const push = STIFFNESS * (1 / (Math.sqrt(dx * dx + dy * dy) + 0.01) - 1 / REACH);
      const changeX = dx * push + VISCOSITY * (vx[b] - vx[a]);
      const changeY = dy * push + VISCOSITY * (vy[b] - vy[a]);
      vx[a] += changeX;
      vy[a] += changeY;
      vx[b] -= changeX;
      vy[b] -= changeY;
    }
  }

  /** `pointer` holds 1 if it is down, and then its x and y. */
  function step(pointer: Int32Array): void {
    collide();
    flow(memory.ticks, pointer[0], pointer[1], pointer[2]);
    memory.endTick();
  }

  pour(DROPS);
  return { memory, drops, step };
}
