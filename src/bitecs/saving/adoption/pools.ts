import type { ComponentRef } from 'bitecs';
import { matchTables } from '../../../core/snapshots/bytes/match-tables.js';
import type { SavedTable } from '../../../core/snapshots/tables.js';
import type { WorldPool } from '../../world-state.js';
import { isDropped, UnknownSymbol } from '../decoder.js';
import { POOL_FIELDS, poolField, poolKeyOf } from '../layout.js';
import { identify, poolTables } from '../tables.js';
import type { Intake } from './intake.js';

/** An entity pool in a file. */
export interface SavedPool extends SavedTable {
  readonly key: string;
  readonly ids: Int32Array;
  readonly components: ReadonlySet<ComponentRef>;
}

export interface MatchedPools {
  /** For each of the world's pools that the file mentions, its saved one. */
  readonly matches: ReadonlyMap<WorldPool, SavedPool>;
  /** Those that were dropped, or are gone and had no entities. */
  readonly removed: readonly SavedPool[];
}

/** `isLive` tells the file's live ids. Throws `SnapshotError` if entities have no certain pool. */
export function matchPools(intake: Intake, isLive: (eid: number) => boolean): MatchedPools {
  const { world, load } = intake;
  const keys = [...new Set(intake.fieldsLeft.flatMap((field) => poolKeyOf(field) ?? []))];
  const saved = keys.map((key): SavedPool => {
    const ids = intake.take(poolField(key, POOL_FIELDS.ids));
    const decoder = intake.decode(poolField(key, POOL_FIELDS.components));
    const components = decoder.rest(() => decoder.component()).filter((component) => !isDropped(component));
    const names = components.map((it) =>
      it instanceof UnknownSymbol ? it.table.name : (world.names.nameOf(it) ?? ''),
    );
    const identity = identify('EntityPool', key, keys);
    return {
      ...identity,
      world: load.table.name,
      wasAlone: identity.serial === 0,
      key,
      ids,
      components: new Set(components),
      columns: new Map(names.map((name) => [name, ''])),
      filledColumns: names,
      holdsData: ids.some(isLive),
      omittedNamesakes: 0,
    };
  });
  const matches = new Map([...matchTables(saved, poolTables(world), load.changes)].map(([{ pool }, it]) => [pool, it]));
  return { matches, removed: saved.filter((pool) => ![...matches.values()].includes(pool)) };
}
