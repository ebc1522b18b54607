import * as installed from 'bitecs';

const NEEDED_VERSION = '0.4.0';

/**
 * bitECS, as an object that bundlers cannot see through. Beside another version, an import by name would fail to link,
 * and nobody would get the message of `requireBitecs`. So no module may use it while it loads.
 */
export const ecs: typeof installed = /* @__PURE__ */ Object(installed);

export type Query = ReturnType<typeof installed.registerQuery>;
export type ComponentData = ReturnType<typeof installed.registerComponent>;
export type SparseSet = Query['toRemove'];

/** bitECS masks ids to 24 bits. */
export const MAX_ENTITIES = 2 ** 24 - 1;

/** bitECS does not say which version it is, so a world's tables tell. */
const CONTEXT_KEYS =
  'entityIndex,entityMasks,entityComponents,bitflag,componentMap,componentCount,queries,queriesHashMap,notQueries,' +
  'dirtyQueries,entitiesWithRelations,hierarchyData,hierarchyActiveRelations,hierarchyQueryCache';

export const contextOf = (world: object): installed.WorldContext | undefined => Object(world)[ecs.$internal];

export function requireBitecs(): void {
  if (ecs.$internal && Object.keys(contextOf(ecs.createWorld()) ?? {}).join() === CONTEXT_KEYS) return;
  throw new Error(
    `framemem/bitecs needs bitecs ${NEEDED_VERSION}, whose internal tables it writes to, and another version is ` +
      `installed. Run: npm install --save-exact bitecs@${NEEDED_VERSION}`,
  );
}

export const secondCopy = (): Error =>
  new Error(
    "That prefab is from a second copy of bitECS, so queries would return it. require('bitecs') and import 'bitecs' load " +
      'different copies, and framemem/bitecs imports it. Import it too, and install only one (see npm ls bitecs).',
  );
