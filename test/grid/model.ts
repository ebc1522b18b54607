// The full search, as the manual states it. It shares no code with the grid.

import { NONE, ROW_ALIVE } from 'framemem';

export function liveCircles({ columns, rowStates, firstRow, endRow }) {
  const rows = Array.from({ length: endRow - firstRow }, (_, index) => firstRow + index);
  return rows
    .filter((row) => rowStates[row] === ROW_ALIVE)
    .map((row) => ({ row, at: [columns.x[row], columns.y[row], columns.z?.[row] ?? 0], radius: columns.size[row] }));
}

const minus = (a, b) => [a[0] - b[0], a[1] - b[1], (a[2] ?? 0) - (b[2] ?? 0)];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const squared = (a) => dot(a, a);

function isWithin(a, b, distance: number) {
  const reach = distance + (a.radius + b.radius);
  return reach >= 0 && squared(minus(a.at, b.at)) <= reach * reach;
}

const rowsBy = (circles, keyOf) =>
  circles
    .map((circle) => ({ row: circle.row, key: keyOf(circle) }))
    .sort((a, b) => (a.key === b.key ? a.row - b.row : a.key < b.key ? -1 : 1))
    .map(({ row }) => row);

const circlesWithin = (circles, at, distance: number) =>
  circles.filter((circle) => isWithin(circle, { at, radius: 0 }, distance));

export const allWithin = (circles, at, distance: number) => circlesWithin(circles, at, distance).map(({ row }) => row);

export const allPairsWith = (mine, theirs, distance: number) =>
  mine.flatMap((a) => theirs.filter((b) => isWithin(a, b, distance)).map((b) => [a.row, b.row]));

export const allPairs = (circles, distance: number) =>
  allPairsWith(circles, circles, distance).filter(([a, b]) => a < b);

export const allNearestFirst = (circles, at, maxDistance: number) =>
  rowsBy(circlesWithin(circles, at, maxDistance), (circle) =>
    circle.radius === Infinity ? -Infinity : Math.sqrt(squared(minus(circle.at, at))) - circle.radius,
  );

export const nearestOfAll = (circles, at, maxDistance: number) => allNearestFirst(circles, at, maxDistance)[0] ?? NONE;

/** `undefined` for a segment of infinite length. */
export function allAlong(circles, from, to, distance: number) {
  const way = minus(to, from);
  if (!Number.isFinite(squared(way))) return squared(way) > 0 ? undefined : [];
  const touch = (circle) => {
    if (isWithin(circle, { at: from, radius: 0 }, distance)) return 0;
    const reach = distance + circle.radius;
    const [x, y, z] = minus(circle.at, from);
    const ahead = dot([x, y, z], way);
    const cross = [x * way[1] - y * way[0], y * way[2] - z * way[1], z * way[0] - x * way[2]];
    const room = reach * reach * squared(way) - squared(cross);
    const isBeside = reach >= 0 && room >= 0 && ahead > 0 && ahead < squared(way);
    if (!isBeside && !isWithin(circle, { at: to, radius: 0 }, distance)) return undefined;
    return Math.max(ahead - (Math.sqrt(room) || 0), 0) || 0;
  };
  return rowsBy(
    circles.filter((circle) => touch(circle) !== undefined),
    touch,
  );
}
