import { pinned } from '../pinned.js';
import type { Registered, Registry } from './registry.js';

/** A game that makes more than this without an unload is probably dropping them. */
const MANY_EVICTABLES = 32;

/** Lists an evictable allocator that is about to be used, unless it is listed. */
export const keepListed = /* @__PURE__ */ pinned((registry: Registry, allocator: Registered): void => {
  if (registry.evictables.has(allocator)) return;
  registry.evictables.add(allocator);
  registry.add(allocator);
});

/** Lists new allocators that no lifetime will remove. */
export function addEvictables(registry: Registry, allocators: readonly Registered[]): void {
  if (registry.evictables.size >= MANY_EVICTABLES) registry.removeIdleEvictables();
  for (const allocator of allocators) keepListed(registry, allocator);
}
