import type { Arena } from './arena.js';
import { claim } from './claim.js';
import type { Lifetime } from './lifetime.js';

/** A few zeroed integers in an arena, which snapshots save. Bytes match them by label, and then by order. */
export class SavedWords {
  /** Empty once the lifetime has ended. */
  words: Int32Array;
  readonly lifetime: Lifetime;

  /** Words that serve a table, as a formula's do, are `partOf` its lifetime. Bytes may outlive those. */
  constructor(arena: Arena, label: string, count: number, partOf?: Lifetime) {
    const { lifetime, views } = claim(arena, label, [[Int32Array, count]]);
    this.words = views[0].fill(0);
    this.lifetime = lifetime;
    lifetime.content = this;
    lifetime.partOf = partOf;
    lifetime.onEnd(() => {
      this.words = new Int32Array(0);
    });
  }
}
