import { BlockPool } from '../allocators/block-pool.js';
import type { UnwindStack } from '../arena/unwind-stack.js';
import type { Backing } from '../containers/backing.js';
import { hashOf } from '../numbers.js';
import type { HandleRanges } from './bytes/format.js';
import { type Catalogue, type Part, UNNAMED_LIST } from './catalogue.js';
import type { SavedField } from './saveable.js';

/** How to read a save: its parts, and the fields that each had. Saves share one for as long as those stay the same. */
export class Layout {
  readonly parts: readonly Part[];
  readonly fields: readonly (readonly SavedField[])[];
  /** For each field, what ties its hash to its name. */
  readonly seeds: readonly (readonly number[])[];
  /** The arena's stack, and those of the block pools among the parts. */
  readonly stacks: readonly UnwindStack[];
  /** The lists that a restore does not empty. */
  readonly omittedLists: ReadonlySet<Backing | undefined>;

  /** `omitted` has the keys of the parts that bytes did not mention. A restore leaves those as they stand. */
  constructor(
    readonly catalogue: Catalogue,
    readonly omitted: ReadonlySet<string> = new Set(),
    /** As those bytes had them. */
    readonly handleRanges?: HandleRanges,
  ) {
    const parts = catalogue.parts.filter(({ key }) => !omitted.has(key));
    const blockPools = parts.map(({ saveable }) => saveable.subject).filter((it) => it instanceof BlockPool);
    this.parts = parts;
    this.fields = parts.map(({ saveable }) => saveable.fields);
    this.seeds = parts.map(({ key, saveable }) => {
      // A list's number depends on how many others were made, even in ticks that were rolled back.
      const owner = key.startsWith(UNNAMED_LIST) ? UNNAMED_LIST : key;
      return saveable.fields.map(({ name }) => hashOf(`${owner}\n${name}`));
    });
    this.stacks = [catalogue.stacks[0], ...blockPools.map(({ stack }) => stack)];
    this.omittedLists = new Set([...omitted].map((key) => catalogue.knownLists.get(key)));
  }

  /** How many words of a save come before its fields: its moment, and each stack's number of entries. */
  get headerWords(): number {
    return 1 + this.stacks.length;
  }

  describes(catalogue: Catalogue): boolean {
    if (catalogue !== this.catalogue) return false;
    for (let index = 0; index < this.fields.length; index++) {
      if (this.parts[index].saveable.fields !== this.fields[index]) return false;
    }
    return true;
  }
}
