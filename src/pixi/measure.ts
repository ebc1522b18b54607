import type { Bounds, PointData } from 'pixi.js';
import { ROW_ALIVE } from '../core/index.js';
import { BOTTOM, LEFT, OUTLINE_LENGTH, RADIUS, RIGHT, TOP } from './atlas.js';
import type { Subject } from './painter.js';

// Both loops work a row's placement out in line, because a call would box its floats.

/** Sets `bounds` to the box that sprites of the drawn rows would have, or to an empty one at the origin. */
export function measureRows({ table, arrays, atlas }: Subject, timeOffset: number, bounds: Bounds): void {
  const { x, y, vx, vy, rotation, scale, scaleX, scaleY, frame } = arrays;
  const { outlines } = atlas;
  const { rowStates, firstRow, endRow } = table;
  let minX = Infinity;
  let minY = Infinity;
  let maxX = -Infinity;
  let maxY = -Infinity;
  for (let row = firstRow; row < endRow; row++) {
    const at = frame ? Math.floor(frame[row]) * OUTLINE_LENGTH : 0;
    if (rowStates[row] !== ROW_ALIVE || !(at >= 0 && at < outlines.length)) continue;
    const size = scale ? scale[row] : 1;
    const sizeX = scaleX ? scaleX[row] * size : size;
    const sizeY = scaleY ? scaleY[row] * size : size;
    const atX = vx ? x[row] + vx[row] * timeOffset : x[row];
    const atY = vy ? y[row] + vy[row] * timeOffset : y[row];
    // Nearly every row is inside the box so far however it is turned, and needs no sine and cosine.
    const reach = outlines[at + RADIUS] * Math.max(Math.abs(sizeX), Math.abs(sizeY));
    if (atX - reach >= minX && atX + reach <= maxX && atY - reach >= minY && atY + reach <= maxY) continue;
    const angle = rotation ? rotation[row] : 0;
    if (sizeX === 0 || sizeY === 0 || !Number.isFinite(atX + atY + reach + angle)) continue;
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    for (let corner = 0; corner < 4; corner++) {
      const across = outlines[at + (corner & 1 ? RIGHT : LEFT)] * sizeX;
      const down = outlines[at + (corner & 2 ? BOTTOM : TOP)] * sizeY;
      const cornerX = atX + across * cos - down * sin;
      const cornerY = atY + across * sin + down * cos;
      if (cornerX < minX) minX = cornerX;
      if (cornerY < minY) minY = cornerY;
      if (cornerX > maxX) maxX = cornerX;
      if (cornerY > maxY) maxY = cornerY;
    }
  }
  if (minX <= maxX) bounds.set(minX, minY, maxX, maxY);
  else bounds.set(0, 0, 0, 0);
}

/** Whether a point in the container's space would hit a sprite of a drawn row. */
export function hitsRow({ table, arrays, atlas }: Subject, timeOffset: number, point: PointData): boolean {
  const { x, y, vx, vy, rotation, scale, scaleX, scaleY, frame } = arrays;
  const { outlines } = atlas;
  const { rowStates, firstRow, endRow } = table;
  for (let row = firstRow; row < endRow; row++) {
    const at = frame ? Math.floor(frame[row]) * OUTLINE_LENGTH : 0;
    if (rowStates[row] !== ROW_ALIVE || !(at >= 0 && at < outlines.length)) continue;
    const size = scale ? scale[row] : 1;
    const sizeX = scaleX ? scaleX[row] * size : size;
    const sizeY = scaleY ? scaleY[row] * size : size;
    const dx = point.x - x[row] - (vx ? vx[row] * timeOffset : 0);
    const dy = point.y - y[row] - (vy ? vy[row] * timeOffset : 0);
    const reach = outlines[at + RADIUS] * Math.max(Math.abs(sizeX), Math.abs(sizeY));
    if (!(Math.abs(dx) <= reach && Math.abs(dy) <= reach && reach < Infinity)) continue;
    const angle = rotation ? rotation[row] : 0;
    const across = (dx * Math.cos(angle) + dy * Math.sin(angle)) / sizeX;
    const down = (dy * Math.cos(angle) - dx * Math.sin(angle)) / sizeY;
    const withinWidth = across >= outlines[at + LEFT] && across <= outlines[at + RIGHT];
    if (withinWidth && down >= outlines[at + TOP] && down <= outlines[at + BOTTOM]) return true;
  }
  return false;
}
