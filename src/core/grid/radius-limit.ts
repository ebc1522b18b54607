import { pinned } from '../pinned.js';
import type { Sorting } from './backend.js';

/** How many cells a search visits, if radii reach `cells` far. */
const cellsVisited = /* @__PURE__ */ pinned((cells: number, axes: number): number => {
  const side = 2 + 2 * cells;
  return side * side * (axes === 3 ? side : 1);
});

/**
 * Divides the captured rows into small and large. Every search must reach as far as the largest radius in the ring, so one
 * boss would slow them all. The line is drawn where the large rows and the cells that a search visits are fewest in sum.
 */
export const chooseRadiusLimit = /* @__PURE__ */ pinned((sorter: Sorting, axes: number): void => {
  let best = 1;
  let leastCost = sorter.survey(best) + cellsVisited(best, axes);
  let cells = best;
  while (cellsVisited(2 * cells, axes) < leastCost) {
    cells *= 2;
    const cost = sorter.survey(cells) + cellsVisited(cells, axes);
    if (cost >= leastCost) continue;
    best = cells;
    leastCost = cost;
  }
  if (best !== cells) sorter.survey(best);
});
