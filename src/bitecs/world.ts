import type { World } from 'bitecs';
import type { Arena } from '../core/arena/arena.js';
import { requireCount } from '../core/errors.js';
import { requireKnownOptions } from '../core/options.js';
import { isEntityId } from './internals/component-kinds.js';
import { CONTEXT_TAG } from './internals/host.js';
import { contextOf, MAX_ENTITIES, requireBitecs } from './internals/library.js';
import { WorldContent } from './saving/world-content.js';
import { WorldState } from './world-state.js';

export interface ArenaWorldOptions<Context extends object> {
  name?: string;
  /** Sizes every store. Prefabs count, and so does each entity pool's whole capacity. At most 2^24 - 1. */
  maxEntities: number;
  /** Becomes the world object, as in bitECS's `createWorld`. */
  context?: Context;
  /** For a world that mirrors another through `bitecs/serialization`: its stores keep their values when they are gained. */
  replica?: boolean;
}

// By bitECS's context and not by the world, which may be behind a proxy.
const states = /* @__PURE__ */ new WeakMap<object, WorldState>();

/** The state of a live arena world. */
export function stateOf(world: World, caller: string): WorldState {
  const context = Object(contextOf(world));
  const state = states.get(context);
  state?.lifetime.requireLive();
  if (state) return state;
  requireBitecs();
  throw new TypeError(
    context[Symbol.toStringTag] === CONTEXT_TAG
      ? `${caller}: that world is from another copy of framemem. Bundle only one (see npm ls framemem).`
      : `${caller} needs a world from createArenaWorld().`,
  );
}

/**
 * An ordinary bitECS world whose stores and entity pools live in `arena`. The arena's reset empties it without calling
 * observers, and `addEntity` then throws `LifetimeError`. One entity past `maxEntities` is an `OutOfMemoryError`.
 */
export function createArenaWorld<Context extends object = object>(
  arena: Arena,
  options: ArenaWorldOptions<Context>,
): World<Context> {
  requireBitecs();
  const label = `World "${options?.name ?? 'world'}"`;
  requireKnownOptions(label, options, ['maxEntities', 'context', 'name', 'replica']);
  const { maxEntities, context = {} as Context, replica = false } = options;
  requireCount(label, 'maxEntities', maxEntities, MAX_ENTITIES);
  if (Object(context) !== context) throw new TypeError(`${label}: context must be an object.`);
  const older = contextOf(context);
  if (older && !states.get(older)?.lifetime.ended) {
    throw new TypeError(`${label}: its context is already a world. Give each live world an object of its own.`);
  }
  const state = new WorldState(context, arena, label, maxEntities, replica);
  state.lifetime.content = new WorldContent(state);
  states.set(state.host.context, state);
  return context;
}

/**
 * Names tags, relations, entities and the game's own components, so that a snapshot's bytes can refer to them. A store has
 * its name already. Throws a `TypeError`, and names nothing, if a name or a component is taken. Once the level is
 * built, an entity's name or id may be a dead one's, and that naming is ignored.
 */
export function nameComponents(world: World, components: Record<string, unknown>): void {
  const state = stateOf(world, 'nameComponents()');
  const { names } = state;
  const refusal = (reason: string): TypeError => new TypeError(`nameComponents() on ${state.label}: ${reason}.`);
  if (Object(components) !== components || Array.isArray(components)) {
    throw refusal('it takes an object such as { Enemy, ChildOf }');
  }
  const added = new Map<unknown, string>();
  for (const [name, value] of Object.entries(components)) {
    if (value === undefined || value === null) throw refusal(`"${name}" is ${value}`);
    state.storeOf(value);
    const older = names.nameOf(value) ?? added.get(value);
    if (older === name) continue;
    if (state.isBuilt && isEntityId(value) && (older !== undefined || isEntityId(names.valueNamed(name)))) continue;
    if (older !== undefined) throw refusal(`"${name}" is already named "${older}"`);
    if (names.has(name)) throw refusal(`another component is already named "${name}"`);
    added.set(value, name);
  }
  for (const [value, name] of added) {
    names.add(name, value);
    if (!state.isBuilt && isEntityId(value)) state.builtNamed.push(value);
  }
}
