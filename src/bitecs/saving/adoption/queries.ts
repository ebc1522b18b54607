import type { ComponentRef } from 'bitecs';
import { componentsIn } from '../../internals/terms.js';
import type { QueryShape } from '../../internals/tracked-query.js';
import { UnknownSymbol } from '../decoder.js';
import { QUERY_FIELDS } from '../layout.js';
import type { SavedEntities } from './entities.js';
import type { Intake } from './intake.js';

// Each query and each depth of a hierarchy costs kilobytes, so a small file must not ask for very many.
const SPARE_RECORDS = 4096;
const RECORDS_PER_ID = 8;

interface SavedQuery {
  shape: QueryShape;
  members: number[];
  leaving: number[];
}

function requireFew(intake: Intake, count: number, what: string): void {
  const most = SPARE_RECORDS + RECORDS_PER_ID * intake.idCount;
  if (count <= most) return;
  throw intake.misfit(`they have ${count} ${what}, and the limit for their ${intake.idCount} ids is ${most}`);
}

function readQueries(intake: Intake, entities: SavedEntities): SavedQuery[] {
  const shapes = intake.decode(QUERY_FIELDS.shapes);
  const results = intake.decode(QUERY_FIELDS.results);
  const queries = shapes.rest(() => ({ shape: shapes.shape(), members: results.ids(), leaving: results.ids() }));
  intake.require(results.isDone);
  requireFew(intake, queries.length, 'queries');
  for (const { members, leaving } of queries) {
    const gone = new Set(leaving);
    intake.require(members.every((eid) => !entities.isParked(eid) || gone.has(eid)));
  }
  return queries;
}

function adoptHierarchies(
  intake: Intake,
  queries: readonly SavedQuery[],
  kept: readonly SavedQuery[],
  entities: SavedEntities,
): void {
  const hierarchies = intake.decode(QUERY_FIELDS.hierarchies).hierarchies(queries.length);
  intake.require(new Set(hierarchies.map(({ relation }) => relation)).size === hierarchies.length);
  for (const hierarchy of hierarchies) {
    requireFew(intake, hierarchy.levels.length, 'depths in a hierarchy');
    if (hierarchy.relation instanceof UnknownSymbol || entities.removed.size > 0) continue;
    intake.encoder.hierarchy({ ...hierarchy, sorted: kept.indexOf(queries[hierarchy.sorted]) });
  }
  intake.flush(QUERY_FIELDS.hierarchies);
}

/**
 * Adopts a file's queries and hierarchies, and returns the queries that it keeps. A query is worked out from the
 * entities, so one that a game update has outdated is left to be registered again.
 */
export function adoptQueries(intake: Intake, entities: SavedEntities): QueryShape[] {
  const { encoder } = intake;
  const isOutdated = (component: ComponentRef): boolean =>
    component instanceof UnknownSymbol || entities.gained.has(component);
  const queries = readQueries(intake, entities);
  const kept = queries.filter(({ shape }) => !componentsIn(shape.terms).some(isOutdated));
  encoder.startQueries();
  for (const { shape } of kept) encoder.shape(shape);
  intake.flush(QUERY_FIELDS.shapes);
  for (const list of kept.flatMap(({ members, leaving }) => [members, leaving])) {
    encoder.list(list.filter((eid) => !entities.removed.has(eid)));
  }
  intake.flush(QUERY_FIELDS.results);
  adoptHierarchies(intake, queries, kept, entities);
  return kept.map(({ shape }) => shape);
}
