// Saved rows may hold handles into a pool that the bytes leave out. Another level numbers that pool's rows differently.
import type { HandleTable } from '../../pool/handle-table.js';
import type { Part } from '../catalogue.js';
import type { OmittedHandles } from '../layout.js';

const handleTablesOf = (parts: readonly Part[]): [id: string, table: HandleTable][] =>
  parts.flatMap(({ key, saveable }) =>
    (saveable.handleTables?.() ?? []).map((table): [string, HandleTable] => [`${key} ${table.owner}`, table]),
  );

/** For each pool among these parts, the handles that it issued while the level was built. */
export const listBuiltHandles = (parts: readonly Part[]): OmittedHandles[] =>
  handleTablesOf(parts).map(([id, table]) => [id, ...table.built]);

/** Makes the pools among these parts refuse the saved level's handles by name, and not take them for dead ones. */
export function noteForeignHandles(parts: readonly Part[], omitted: readonly OmittedHandles[]): void {
  const ranges = new Map(omitted.map(([id, ...range]) => [id, range]));
  for (const [id, table] of handleTablesOf(parts)) table.foreign = ranges.get(id) ?? table.foreign;
}
