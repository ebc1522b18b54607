import { BlockPool } from '../allocators/block-pool.js';
import type { Arena } from '../arena/arena.js';
import { Lifetime } from '../arena/lifetime.js';
import { SavedWords } from '../arena/saved-words.js';
import { Pool } from '../pool/pool.js';
import { BlockPoolPart } from './parts/block-pool-part.js';
import { PoolPart } from './parts/pool-part.js';
import { WordsPart } from './parts/words-part.js';
import type { Saveable } from './saveable.js';

/** Oldest first. */
export const lifetimesOf = ({ internals: { stack } }: Arena): Lifetime[] =>
  stack.entries.slice(0, stack.entryCount).filter((entry) => entry instanceof Lifetime);

/** The core's own allocators do not know how to save themselves, so that a game without snapshots ships none of it. */
export function saveableOf({ content }: Lifetime): Saveable | undefined {
  if (content instanceof Pool) return new PoolPart(content);
  if (content instanceof BlockPool) return new BlockPoolPart(content);
  if (content instanceof SavedWords) return new WordsPart(content);
  return content as Saveable | undefined;
}
