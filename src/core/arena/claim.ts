import { LifetimeError, requireInstance } from '../errors.js';
import { CACHE_LINE_BYTES } from '../numbers.js';
import type { ArrayType, TypedArray } from '../typed-arrays.js';
import { Arena } from './arena.js';
import { Lifetime } from './lifetime.js';
import type { Registered } from './registry.js';

export type Layout = readonly (readonly [type: ArrayType, length: number])[];

export interface Claim<Of extends Layout> {
  readonly lifetime: Lifetime;
  readonly views: { -readonly [Index in keyof Of]: InstanceType<Of[Index][0]> };
}

/** An odd number of cache lines, so that the same row of different columns falls into different cache sets. */
const paddedBytes = (type: ArrayType, length: number): number =>
  (Math.ceil((length * type.BYTES_PER_ELEMENT) / CACHE_LINE_BYTES) | 1) * CACHE_LINE_BYTES;

/** Throws unless `owner` may live in `arena` for longer than a tick. */
export function requireLasting(arena: Arena, owner: string): void {
  requireInstance(owner, arena, Arena, 'Arena', 'an Arena. Use memory.level');
  if (arena.internals.isShortLived) {
    throw new LifetimeError(`${owner} cannot live in ${arena.label}, which endTick() resets. Use memory.level.`);
  }
  arena.internals.requireAttached();
  if (arena.internals.stack.unwinding)
    throw new LifetimeError(`${owner} cannot be made while ${arena.label} is being reset.`);
}

/** Starts the lifetime of the owner of all that was allocated since the offset `from`. */
export function beginLifetime(arena: Arena, owner: string, from = arena.internals.offset): Lifetime {
  const { offset, claimed, stack } = arena.internals;
  const lifetime = new Lifetime(owner, arena.label, from, offset);
  if (from < offset) claimed.add(from, offset);
  stack.push(lifetime);
  return lifetime;
}

/**
 * Takes all of the arrays, each padded to whole cache lines, or throws `OutOfMemoryError`. Unless `zeroed`, they
 * hold whatever was there, so that a capacity costs nothing until it is used.
 */
export function claim<const Of extends Layout>(arena: Arena, owner: string, layout: Of, zeroed = false): Claim<Of> {
  requireLasting(arena, owner);
  const from = arena.internals.offset;
  const bytes = layout.reduce((sum, [type, length]) => sum + paddedBytes(type, length), 0);
  if (bytes > 0) arena.internals.requireRoom(owner, bytes, CACHE_LINE_BYTES);
  const views = layout.map(([type, length]): TypedArray => {
    const offset = arena[zeroed ? 'alloc' : 'allocUnzeroed'](paddedBytes(type, length), CACHE_LINE_BYTES);
    if (type.BYTES_PER_ELEMENT === 8) arena.internals.checker?.ledger.markNewestAsFloat64();
    return new type(arena.buffer, arena.byteOffset + offset, length);
  });
  return { lifetime: beginLifetime(arena, owner, from), views: views as Claim<Of>['views'] };
}

/** Lists `allocator` in the arena's `FrameMemory`, if any, until the lifetime ends. */
export function register(arena: Arena, allocator: Registered, lifetime: Lifetime): void {
  const { registry } = arena.internals;
  registry?.add(allocator);
  lifetime.onEnd(() => registry?.remove(allocator));
}
