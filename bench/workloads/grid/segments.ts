// Each shot moves along a segment, and learns which circles it touches, first touched first.

import { FrameMemory, Grid, Pool } from 'framemem';
import type { Run } from '../../harness/workload.js';
import { drift, newPoints, randomFloats, SCREEN, type Swarm } from './scenes.js';

const CIRCLES: Swarm = { count: 5000, ...SCREEN, clusters: 1 };
const SHOTS: Swarm = { count: 1000, ...SCREEN, clusters: 1 };
const SEGMENT_LENGTH = 50;
const SHOT_RADIUS = 2;

class Range {
  private readonly memory = new FrameMemory({ frameBytes: 0, levelBytes: 1 << 20 });
  readonly circles = new Pool(this.memory.level, {
    capacity: CIRCLES.count,
    columns: { x: Float32Array, y: Float32Array, radius: Float32Array },
  });
  readonly grid = new Grid(this.circles, { x: 'x', y: 'y', radius: 'radius', cellSize: 32 });
  readonly shots = newPoints(SHOTS);
  private readonly angles = randomFloats(SHOTS.count, 2).map((share) => 2 * Math.PI * share);
  readonly wayX = this.angles.map((angle) => SEGMENT_LENGTH * Math.cos(angle));
  readonly wayY = this.angles.map((angle) => SEGMENT_LENGTH * Math.sin(angle));
  readonly touched = new Int32Array(CIRCLES.count);

  /** `shoot` fills `touched` for one shot, and returns the count. The rebuild is not timed, since both sides need it. */
  run(shoot: (shot: number) => number): Run {
    const { circles, grid, touched } = this;
    for (let row = circles.spawnMany(CIRCLES.count); row < CIRCLES.count; row++)
      circles.columns.radius[row] = 4 + (row % 9);
    const moveCircles = drift(CIRCLES, circles.columns);
    const moveShots = drift(SHOTS, this.shots);
    let hash = 0;
    return {
      settle() {
        moveCircles();
        moveShots();
        grid.rebuild();
      },
      tick() {
        hash = 0;
        for (let shot = 0; shot < SHOTS.count; shot++) {
          const count = shoot(shot);
          for (let hit = 0; hit < count; hit++) hash = (31 * hash + touched[hit]) & 0xffffff;
        }
      },
      checksum: () => hash,
    };
  }
}

export function along(): Run {
  const range = new Range();
  const { grid, wayX, wayY, touched } = range;
  const { x, y } = range.shots;
  return range.run((shot) =>
    grid.along(x[shot], y[shot], x[shot] + wayX[shot], y[shot] + wayY[shot], SHOT_RADIUS, touched),
  );
}

/** What a game does without `along`: it asks for a circle around the segment, then tests and sorts. */
export function withinAndTest(): Run {
  const range = new Range();
  const { grid, shots, wayX, wayY, touched } = range;
  const { x, y, radius } = range.circles.columns;
  const near = new Int32Array(CIRCLES.count);
  const entries = new Float64Array(CIRCLES.count);
  return range.run((shot) => {
    const startX = shots.x[shot];
    const startY = shots.y[shot];
    const dx = wayX[shot];
    const dy = wayY[shot];
    const lengthSquared = dx * dx + dy * dy;
    const nearCount = grid.within(startX + dx / 2, startY + dy / 2, SEGMENT_LENGTH / 2 + SHOT_RADIUS, near);
    let count = 0;
    for (let index = 0; index < nearCount; index++) {
      const row = near[index];
      const offsetX = x[row] - startX;
      const offsetY = y[row] - startY;
      const reach = radius[row] + SHOT_RADIUS;
      const cross = offsetX * dy - offsetY * dx;
      const room = reach * reach * lengthSquared - cross * cross;
      if (room < 0) continue;
      const ahead = offsetX * dx + offsetY * dy;
      const halfChord = Math.sqrt(room);
      if (ahead + halfChord < 0 || ahead - halfChord > lengthSquared) continue;
      const entry = Math.max(ahead - halfChord, 0);
      let place = count++;
      for (
        ;
        place > 0 && (entries[place - 1] > entry || (entries[place - 1] === entry && touched[place - 1] > row));
        place--
      ) {
        entries[place] = entries[place - 1];
        touched[place] = touched[place - 1];
      }
      entries[place] = entry;
      touched[place] = row;
    }
    return count;
  });
}
