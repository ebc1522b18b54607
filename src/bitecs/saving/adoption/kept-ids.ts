import { remedy } from '../../../core/snapshots/changes.js';
import { SnapshotError } from '../../../core/snapshots/errors.js';
import { UnknownSymbol } from '../decoder.js';
import { PREFAB_FIELDS } from '../layout.js';
import type { SavedEntities } from './entities.js';
import type { Intake } from './intake.js';

/** A saved prefab that the level no longer names may stay, unless one of the level's has its id. */
function requireIdUnused({ world }: Intake, eid: number, { table }: UnknownSymbol): void {
  if (!world.builtPrefabs.includes(eid)) return;
  const name = world.names.nameOf(eid);
  throw new SnapshotError(
    `The bytes do not fit ${world.label}: the prefab with the id ${eid} is "${table.name}" in them, and ` +
      `${name === undefined ? 'has no name' : `"${name}"`} in this level. Go on making "${table.name}" in its old place. ` +
      remedy(table, undefined, name === undefined ? [] : [name], false),
  );
}

/**
 * No query finds a prefab, so the game holds its id in a variable, which a restore cannot put right. Throws
 * `SnapshotError` if such an id would find another entity.
 */
export function adoptPrefabs(intake: Intake, entities: SavedEntities): void {
  const { builtPrefabs, names } = intake.world;
  const saved = new Set(intake.keep(PREFAB_FIELDS.ids));
  const added = builtPrefabs.find((eid) => !saved.has(eid) && !entities.isPrefab(eid));
  if (added !== undefined) {
    throw intake.misfit(
      `the level has a prefab with the id ${added}, and the saved one did not. Make new prefabs after restore()`,
    );
  }
  const decoder = intake.decode(PREFAB_FIELDS.names);
  for (const { eid, meaning } of decoder.rest(() => decoder.namedPrefab())) {
    if (meaning === eid) intake.encoder.namedPrefab(eid);
    else if (meaning instanceof UnknownSymbol) requireIdUnused(intake, eid, meaning);
    else {
      throw intake.misfit(
        `the prefab "${names.nameOf(meaning)}" has the id ${eid} in them, and another in this level. ` +
          "Make the level's prefabs and entities in their old order",
      );
    }
  }
  intake.flush(PREFAB_FIELDS.names);
}
