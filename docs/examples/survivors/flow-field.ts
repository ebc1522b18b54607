import { SIDE, WALLS } from './map.js';

const TILES = SIDE * SIDE;
const UNREACHED = 0xffff;
const NEIGHBOURS = Int32Array.of(-1, 1, -SIDE, SIDE);

/** For each tile, the way to a goal round the walls. It follows from the goal alone, so a save leaves it out. */
export class FlowField {
  readonly x = new Float32Array(TILES);
  readonly y = new Float32Array(TILES);
  /** The open tiles, nearest to the goal first. */
  readonly byDistance = new Uint16Array(TILES);
  private readonly steps = new Uint16Array(TILES);
  private goal = -1;

  /** A breadth-first search, which runs only when the goal has changed. */
  leadTo(goal: number): void {
    if (goal === this.goal) return;
    this.goal = goal;
    const { byDistance, steps } = this;
    steps.fill(UNREACHED)[goal] = 0;
    byDistance[0] = goal;
    for (let done = 0, found = 1; done < found; done++) {
      const tile = byDistance[done];
      this.point(tile);
      for (let side = 0; side < NEIGHBOURS.length; side++) {
        const next = tile + NEIGHBOURS[side];
        if (WALLS[next] || steps[next] !== UNREACHED) continue;
        steps[next] = steps[tile] + 1;
        byDistance[found++] = next;
      }
    }
  }

  /** Each axis leads to a nearer tile, and counts for more the farther the goal is along it. In the open, that is a beeline. */
  private point(tile: number): void {
    const { steps, goal } = this;
    const own = steps[tile];
    const across = 1 + Math.abs((tile % SIDE) - (goal % SIDE));
    const down = 1 + Math.abs(((tile / SIDE) | 0) - ((goal / SIDE) | 0));
    const x = steps[tile - 1] < own ? -across : steps[tile + 1] < own ? across : 0;
    const y = steps[tile - SIDE] < own ? -down : steps[tile + SIDE] < own ? down : 0;
    const scale = 1 / Math.sqrt(Math.max(x * x + y * y, 1));
    this.x[tile] = x * scale;
    this.y[tile] = y * scale;
  }
}
