// A game may keep an entity's id in a variable, which a restore cannot put right. These refuse bytes in which it is another's.
import { remedy } from '../../../core/snapshots/changes.js';
import { SnapshotError } from '../../../core/snapshots/errors.js';
import { UnknownSymbol } from '../decoder.js';
import { KEPT_ID_FIELDS } from '../layout.js';
import type { SavedEntities } from './entities.js';
import type { Intake } from './intake.js';

const BY_TAG = 'Or leave an entity unnamed, and find it by a tag after restore()';

/** No query finds a prefab, so its id is always kept. */
function adoptPrefabs(intake: Intake, entities: SavedEntities): void {
  const saved = new Set(intake.keep(KEPT_ID_FIELDS.prefabs));
  const added = intake.world.builtPrefabs.find((eid) => !saved.has(eid) && !entities.isPrefab(eid));
  if (added === undefined) return;
  throw intake.misfit(
    `the level has a prefab with the id ${added}, and the saved one did not. Make new prefabs after restore()`,
  );
}

/** A saved entity that the level no longer names may stay, unless one of the level's prefabs or named entities has its id. */
function requireIdUnused({ world }: Intake, eid: number, noun: string, { table }: UnknownSymbol): void {
  if (!world.builtNamed.includes(eid) && !(noun === 'prefab' && world.builtPrefabs.includes(eid))) return;
  const name = world.names.nameOf(eid);
  throw new SnapshotError(
    `The bytes do not fit ${world.label}: the ${noun} with the id ${eid} is "${table.name}" in them, and ` +
      `${name === undefined ? 'has no name' : `"${name}"`} in this level. Go on making "${table.name}" in its old place. ` +
      remedy(table, undefined, name === undefined ? [] : [name], false),
  );
}

/** Only what this level was built with is checked. An entity that is named during play has another id in each run. */
function adoptNamedIds(intake: Intake, entities: SavedEntities): void {
  const { names, builtNamed, builtPrefabs } = intake.world;
  const agreed = new Set<number>();
  const decoder = intake.decode(KEPT_ID_FIELDS.names);
  for (const { eid, meaning } of decoder.rest(() => decoder.namedId())) {
    const noun = entities.isPrefab(eid) ? 'prefab' : 'entity';
    if (meaning === eid) agreed.add(eid);
    else if (meaning instanceof UnknownSymbol) requireIdUnused(intake, eid, noun, meaning);
    else if (builtNamed.includes(meaning as number) || builtPrefabs.includes(meaning as number)) {
      throw intake.misfit(
        `the ${noun} "${names.nameOf(meaning)}" has the id ${eid} in them, and another in this level. ` +
          `Make prefabs and named entities in their old order, before any that vary from run to run. ${BY_TAG}`,
      );
    }
  }
  const added = builtNamed.find((eid) => !agreed.has(eid) && !builtPrefabs.includes(eid));
  // Format 1 holds no entity's name.
  if (added !== undefined && intake.load.version > 1) {
    throw intake.misfit(
      `the level is built with the entity "${names.nameOf(added)}", and they have none of that name. ` +
        `If it is new, make it after restore(). ${BY_TAG}`,
    );
  }
  for (const eid of new Set([...agreed, ...builtNamed])) intake.encoder.namedId(eid);
  intake.flush(KEPT_ID_FIELDS.names);
}

/** Throws `SnapshotError` if the id of one of the level's entities would find another, as far as can be told. */
export function adoptKeptIds(intake: Intake, entities: SavedEntities): void {
  adoptPrefabs(intake, entities);
  adoptNamedIds(intake, entities);
}
