// A grid's kernels, in AssemblyScript. They give the same answers, in the same order, as src/core/grid/javascript.
// Each grid has an instance of its own, so a variable of these files belongs to one grid.

export { along } from './along';
export { nearest, nearestFirst } from './nearest';
export { beginPairs, nextBlock } from './pairs';
export { around } from './runs';
export { gather, listLiveRows, sort, survey } from './sort';
export { within } from './within';
