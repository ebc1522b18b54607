// A game may keep an entity's id in a variable, which a restore cannot put right. These refuse bytes in which it is another's.
import { remedy } from '../../../core/snapshots/changes.js';
import { SnapshotError } from '../../../core/snapshots/errors.js';
import { groupKinds } from '../../built-entities.js';
import { UnknownSymbol } from '../decoder.js';
import { KEPT_ID_FIELDS } from '../layout.js';
import type { SavedEntities } from './entities.js';
import type { Intake } from './intake.js';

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
  const name = world.names.nameOf(eid);
  if (name === undefined && !world.builtPrefabs.includes(eid)) return;
  throw new SnapshotError(
    `The bytes do not fit ${world.label}: the ${noun} with the id ${eid} is "${table.name}" in them, and ` +
      `${name === undefined ? 'has no name' : `"${name}"`} in this level. Go on making "${table.name}" in its old place. ` +
      remedy(table, undefined, name === undefined ? [] : [name], false),
  );
}

function adoptNamedIds(intake: Intake, entities: SavedEntities): void {
  const decoder = intake.decode(KEPT_ID_FIELDS.names);
  for (const { eid, meaning } of decoder.rest(() => decoder.namedId())) {
    const noun = entities.isPrefab(eid) ? 'prefab' : 'entity';
    if (meaning === eid) intake.encoder.namedId(eid);
    else if (meaning instanceof UnknownSymbol) requireIdUnused(intake, eid, noun, meaning);
    else {
      throw intake.misfit(
        `the ${noun} "${intake.world.names.nameOf(meaning)}" has the id ${eid} in them, and another in this level. ` +
          "Make the level's prefabs and entities in their old order",
      );
    }
  }
  intake.flush(KEPT_ID_FIELDS.names);
}

/**
 * An entity whose components no other had is as good as named. But a level that has more or fewer of some kind may be
 * generated anew for each game, and then finds its entities by queries. Its saves are fine, so only names count there.
 */
function adoptKinds(intake: Intake): void {
  const { names, builtEntities } = intake.world;
  const decoder = intake.decode(KEPT_ID_FIELDS.kinds);
  const saved = groupKinds(
    decoder.rest(() => decoder.entityKind()),
    names,
  );
  const shared = [...groupKinds(builtEntities.kinds, names)].flatMap(([key, now]) => {
    const before = saved.get(key);
    return before ? [{ key, before, now }] : [];
  });
  const moved = shared.find(({ before, now }) => now.count === 1 && before.eid !== now.eid);
  if (moved && shared.every(({ before, now }) => before.count === now.count)) {
    throw intake.misfit(
      `the entity that is built with ${moved.key} has the id ${moved.before.eid} in them, and ${moved.now.eid} in this level. ` +
        "Make the level's entities in their old order, or leave them out when you load, and query for them after restore()",
    );
  }
  for (const kind of saved.values()) intake.encoder.entityKind(kind);
  intake.flush(KEPT_ID_FIELDS.kinds);
}

/** Throws `SnapshotError` if the id of one of the level's entities would find another, as far as can be told. */
export function adoptKeptIds(intake: Intake, entities: SavedEntities): void {
  adoptPrefabs(intake, entities);
  adoptNamedIds(intake, entities);
  adoptKinds(intake);
}
