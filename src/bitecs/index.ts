export { type CachedQuery, type CachedQueryOptions, cachedQuery } from './cached-query.js';
export { type Entity, EntityPool, type EntityPoolOptions } from './entity-pool.js';
export type { EntityView, SchemaOf } from './entity-view.js';
export { createStore, type Store, type StoreOptions } from './store.js';
export { type ArenaWorldOptions, createArenaWorld, nameComponents } from './world.js';
