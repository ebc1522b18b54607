import { LifetimeError, requireInstance } from '../errors.js';
import { CACHE_LINE_BYTES } from '../numbers.js';
import type { ArrayType, TypedArray } from '../typed-arrays.js';
import { Arena } from './arena.js';
import { Lifetime } from './lifetime.js';
import type { Resident } from './residents.js';

export type Layout = readonly (readonly [type: ArrayType, length: number])[];

export interface Claim<Of extends Layout> {
  readonly lifetime: Lifetime;
  readonly views: { -readonly [Index in keyof Of]: InstanceType<Of[Index][0]> };
}

/** An odd number of cache lines, so that the same row of different columns falls into different cache sets. */
const paddedBytes = (type: ArrayType, length: number): number =>
  (Math.ceil((length * type.BYTES_PER_ELEMENT) / CACHE_LINE_BYTES) | 1) * CACHE_LINE_BYTES;

/** Throws unless `owner` may stay in `arena` for longer than a tick. */
export function requireHome(arena: Arena, owner: string): void {
  requireInstance(owner, arena, Arena, 'Arena', 'an Arena. Use memory.level');
  if (arena.isShortLived) {
    throw new LifetimeError(`${owner} cannot live in ${arena.label}, which endTick() resets. Use memory.level.`);
  }
  if (arena.stack.unwinding) throw new LifetimeError(`${owner} cannot be made while ${arena.label} is being reset.`);
}

/** Starts the lifetime of the owner of all that was allocated since the offset `from`. */
export function beginLifetime(arena: Arena, owner: string, from = arena.offset): Lifetime {
  const lifetime = new Lifetime(owner, arena.label, from, arena.offset);
  if (from < arena.offset) arena.claimed.add(from, arena.offset);
  arena.stack.push(lifetime);
  return lifetime;
}

/**
 * Takes all of the arrays, each padded to whole cache lines, or throws `OutOfMemoryError`. Unless `zeroed`, they
 * hold whatever was there, so that a capacity costs nothing until it is used.
 */
export function claim<const Of extends Layout>(arena: Arena, owner: string, layout: Of, zeroed = false): Claim<Of> {
  requireHome(arena, owner);
  const from = arena.offset;
  const bytes = layout.reduce((sum, [type, length]) => sum + paddedBytes(type, length), 0);
  if (bytes > 0) arena.requireRoom(owner, bytes, CACHE_LINE_BYTES);
  const views = layout.map(([type, length]): TypedArray => {
    const offset = arena[zeroed ? 'alloc' : 'allocUnzeroed'](paddedBytes(type, length), CACHE_LINE_BYTES);
    if (type.BYTES_PER_ELEMENT === 8) arena.checker?.ledger.markNewestAsFloat64();
    return new type(arena.buffer, arena.byteOffset + offset, length);
  });
  return { lifetime: beginLifetime(arena, owner, from), views: views as Claim<Of>['views'] };
}

/** Has the arena's `FrameMemory`, if any, show and tend `resident` until the lifetime ends. */
export function tend(arena: Arena, resident: Resident, lifetime: Lifetime): void {
  const residents = arena.role?.residents;
  residents?.add(resident);
  lifetime.onEnd(() => residents?.remove(resident));
}
