import { ROW_ALIVE } from '../core/index.js';
import type { DrawnTable } from './drawn-table.js';
import { BOTTOM, type FrameTable, LEFT, OUTLINE_LENGTH, RADIUS, RIGHT, TOP } from './frame-table.js';
import type { Point } from './sprite-tables.js';

export interface Extent {
  minX: number;
  minY: number;
  maxX: number;
  maxY: number;
}

/** Sets `extent` to the box that sprites of the drawn rows would have. With none it is at the origin, and gives false. */
export function measureSprites(
  tables: readonly DrawnTable[],
  frames: FrameTable,
  timeOffset: number,
  extent: Extent,
): boolean {
  extent.minX = extent.minY = Infinity;
  extent.maxX = extent.maxY = -Infinity;
  for (let index = 0; index < tables.length; index++) includeRows(tables[index], frames, timeOffset, extent);
  if (extent.minX <= extent.maxX) return true;
  extent.minX = extent.minY = extent.maxX = extent.maxY = 0;
  return false;
}

// Both loops work a row's placement out in line, because a call would box its floats.

function includeRows(drawn: DrawnTable, { outlines }: FrameTable, timeOffset: number, extent: Extent): void {
  const { x, y, vx, vy, previousX = x, previousY = y, rotation, scale, scaleX, scaleY, frame } = drawn.arrays;
  const { rowStates, firstRow, endRow } = drawn.table;
  let { minX, minY, maxX, maxY } = extent;
  for (let row = firstRow; row < endRow; row++) {
    const shown = frame ? Math.floor(frame[row]) : 0;
    if (rowStates[row] !== ROW_ALIVE || !(shown >= 0 && shown < drawn.frameCount)) continue;
    const at = (drawn.firstFrame + shown) * OUTLINE_LENGTH;
    const size = scale ? scale[row] : 1;
    const sizeX = scaleX ? scaleX[row] * size : size;
    const sizeY = scaleY ? scaleY[row] * size : size;
    const atX = x[row] + (vx ? vx[row] : x[row] - previousX[row]) * timeOffset;
    const atY = y[row] + (vy ? vy[row] : y[row] - previousY[row]) * timeOffset;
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
  extent.minX = minX;
  extent.minY = minY;
  extent.maxX = maxX;
  extent.maxY = maxY;
}

/** Whether a point would hit a sprite of one of a table's drawn rows. */
export function hitsSprite(drawn: DrawnTable, { outlines }: FrameTable, timeOffset: number, point: Point): boolean {
  const { x, y, vx, vy, previousX = x, previousY = y, rotation, scale, scaleX, scaleY, frame } = drawn.arrays;
  const { rowStates, firstRow, endRow } = drawn.table;
  for (let row = firstRow; row < endRow; row++) {
    const shown = frame ? Math.floor(frame[row]) : 0;
    if (rowStates[row] !== ROW_ALIVE || !(shown >= 0 && shown < drawn.frameCount)) continue;
    const at = (drawn.firstFrame + shown) * OUTLINE_LENGTH;
    const size = scale ? scale[row] : 1;
    const sizeX = scaleX ? scaleX[row] * size : size;
    const sizeY = scaleY ? scaleY[row] * size : size;
    const dx = point.x - x[row] - (vx ? vx[row] : x[row] - previousX[row]) * timeOffset;
    const dy = point.y - y[row] - (vy ? vy[row] : y[row] - previousY[row]) * timeOffset;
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
