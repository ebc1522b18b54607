import type { Bounds, Container, PointData } from 'pixi.js';
import { SMALL_INTEGER_LIMIT } from '../core/numbers.js';
import { BOTTOM, FLOATS_PER_FRAME, LEFT, RIGHT, TOP } from './atlas.js';
import type { Subject } from './painter.js';

/**
 * Sets `bounds` to a box around the drawn rows, or to an empty one at the origin. A row that can rotate counts as the
 * circle it turns in, which saves a sine and a cosine.
 */
export function measureRows({ pool, arrays, atlas }: Subject, timeOffset: number, bounds: Bounds): void {
  const { x, y, vx, vy, rotation, scale, frame } = arrays;
  const { corners, radii } = atlas;
  const { count, killFlags } = pool;
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let row = 0; row < count; row++) {
    const index = frame ? Math.floor(frame[row]) : 0;
    if (killFlags[row] !== 0 || !(index >= 0 && index < radii.length)) continue;
    const size = scale ? scale[row] : 1;
    const atX = vx ? x[row] + vx[row] * timeOffset : x[row];
    const atY = vy ? y[row] + vy[row] * timeOffset : y[row];
    if (size === 0 || !Number.isFinite(atX + atY + size)) continue;
    const at = index * FLOATS_PER_FRAME;
    const left = (rotation ? -radii[index] : corners[at + LEFT]) * size;
    const top = (rotation ? -radii[index] : corners[at + TOP]) * size;
    const right = (rotation ? radii[index] : corners[at + RIGHT]) * size;
    const bottom = (rotation ? radii[index] : corners[at + BOTTOM]) * size;
    const lowX = atX + (size > 0 ? left : right);
    const lowY = atY + (size > 0 ? top : bottom);
    const highX = atX + (size > 0 ? right : left);
    const highY = atY + (size > 0 ? bottom : top);
    if (lowX < minX) minX = lowX;
    if (lowY < minY) minY = lowY;
    if (highX > maxX) maxX = highX;
    if (highY > maxY) maxY = highY;
  }
  if (minX <= maxX) bounds.set(minX, minY, maxX, maxY);
  else bounds.set(0, 0, 0, 0);
}

/** Whether a point in the container's space lies on the quad of a drawn row. */
export function hitsRow({ pool, arrays, atlas }: Subject, timeOffset: number, point: PointData): boolean {
  const { x, y, vx, vy, rotation, scale, frame } = arrays;
  const { corners, radii } = atlas;
  const { count, killFlags } = pool;
  for (let row = 0; row < count; row++) {
    const index = frame ? Math.floor(frame[row]) : 0;
    if (killFlags[row] !== 0 || !(index >= 0 && index < radii.length)) continue;
    const size = scale ? scale[row] : 1;
    const dx = (point.x - x[row] - (vx ? vx[row] * timeOffset : 0)) / size;
    const dy = (point.y - y[row] - (vy ? vy[row] * timeOffset : 0)) / size;
    if (!(Math.abs(dx) <= radii[index] && Math.abs(dy) <= radii[index])) continue;
    const angle = rotation ? rotation[row] : 0;
    const across = dx * Math.cos(angle) + dy * Math.sin(angle);
    const down = dy * Math.cos(angle) - dx * Math.sin(angle);
    const at = index * FLOATS_PER_FRAME;
    const withinWidth = across >= corners[at + LEFT] && across <= corners[at + RIGHT];
    if (withinWidth && down >= corners[at + TOP] && down <= corners[at + BOTTOM]) return true;
  }
  return false;
}

let viewChanges = 0;
const alwaysChanged: PropertyDescriptor = {
  get: (): number => {
    viewChanges = (viewChanges + 1) & (SMALL_INTEGER_LIMIT - 1);
    return viewChanges;
  },
  set: (): void => {},
};

/**
 * Pixi caches the local bounds of a container and its ancestors until this counter changes. Writes to a column go
 * unannounced, so the counter has to read as new every time.
 */
export function defeatBoundsCache(prototype: Container): void {
  Object.defineProperty(prototype, '_didViewChangeTick', alwaysChanged);
}
