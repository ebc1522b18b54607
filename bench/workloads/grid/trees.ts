// Each tree is built anew in every tick, since the points move, and then asked about each point.

import Flatbush from 'flatbush';
import KDBush from 'kdbush';
import RBush from 'rbush';
import type { Run } from '../../harness/workload.js';
import { DISTANCE, drift, newPoints, type Points, peerRun, type Swarm } from './scenes.js';

/** Its default of 64 is slower for searches this small. */
const KD_NODE_SIZE = 16;

export function kdbush(swarm: Swarm): Run {
  const points = newPoints(swarm);
  const near = new Int32Array(swarm.count);
  return peerRun(drift(swarm, points), (first, second) => {
    const { x, y } = points;
    const tree = new KDBush(swarm.count, KD_NODE_SIZE, Float32Array);
    for (let row = 0; row < swarm.count; row++) tree.add(x[row], y[row]);
    tree.finish();
    let found = 0;
    for (let row = 0; row < swarm.count; row++) {
      for (let index = tree.withinInto(x[row], y[row], DISTANCE, near) - 1; index >= 0; index--) {
        if (near[index] <= row) continue;
        first[found] = row;
        second[found++] = near[index];
      }
    }
    return found;
  });
}

const isLaterNeighbour = ({ x, y }: Points, row: number, other: number): boolean =>
  other > row && (x[other] - x[row]) ** 2 + (y[other] - y[row]) ** 2 <= DISTANCE * DISTANCE;

export function flatbush(swarm: Swarm): Run {
  const points = newPoints(swarm);
  return peerRun(drift(swarm, points), (first, second) => {
    const { x, y } = points;
    const tree = new Flatbush(swarm.count, 16, Float32Array);
    for (let row = 0; row < swarm.count; row++) tree.add(x[row], y[row]);
    tree.finish();
    let found = 0;
    for (let row = 0; row < swarm.count; row++) {
      for (const other of tree.search(x[row] - DISTANCE, y[row] - DISTANCE, x[row] + DISTANCE, y[row] + DISTANCE)) {
        if (!isLaterNeighbour(points, row, other)) continue;
        first[found] = row;
        second[found++] = other;
      }
    }
    return found;
  });
}

export function rbush(swarm: Swarm): Run {
  const points = newPoints(swarm);
  const items = Array.from(points.x, (_, row) => ({ minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5, row }));
  const tree = new RBush<(typeof items)[number]>();
  const box = { minX: 0.5, minY: 0.5, maxX: 0.5, maxY: 0.5 };
  return peerRun(drift(swarm, points), (first, second) => {
    const { x, y } = points;
    for (const item of items) {
      item.minX = item.maxX = x[item.row];
      item.minY = item.maxY = y[item.row];
    }
    tree.clear().load(items);
    let found = 0;
    for (let row = 0; row < swarm.count; row++) {
      box.minX = x[row] - DISTANCE;
      box.minY = y[row] - DISTANCE;
      box.maxX = x[row] + DISTANCE;
      box.maxY = y[row] + DISTANCE;
      for (const other of tree.search(box)) {
        if (!isLaterNeighbour(points, row, other.row)) continue;
        first[found] = row;
        second[found++] = other.row;
      }
    }
    return found;
  });
}
