export type { LoadOptions } from './changes.js';
export { SnapshotError } from './errors.js';
export { History, type HistoryOptions } from './history.js';
export { Snapshot, type SnapshotOptions } from './snapshot.js';
