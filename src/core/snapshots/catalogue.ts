import { BlockPool } from '../allocators/block-pool.js';
import type { Arena } from '../arena/arena.js';
import { Lifetime } from '../arena/lifetime.js';
import type { Saveable } from '../arena/saveable.js';
import { SavedWords } from '../arena/saved-words.js';
import type { UnwindStack } from '../arena/unwind-stack.js';
import { AllocatorBacking } from '../containers/allocator-backing.js';
import type { Backing } from '../containers/backing.js';
import { type Roster, rosterOf } from '../containers/roster.js';
import { Pool } from '../pool/pool.js';
import { ArenaPart } from './parts/arena-part.js';
import { BlockPoolPart } from './parts/block-pool-part.js';
import { ListPart } from './parts/list-part.js';
import { PoolPart } from './parts/pool-part.js';
import { WordsPart } from './parts/words-part.js';

export const ARENA_KEY = 'Arena';
export const UNNAMED_LIST = 'List #';

/** One thing that a save covers. */
export interface Part {
  /** Its label, with a number if an older part has the same. Bytes, checksums and reports know it by this. */
  readonly key: string;
  readonly saveable: Saveable;
}

export function saveableOf({ content }: Lifetime): Saveable | undefined {
  if (content instanceof Pool) return new PoolPart(content);
  if (content instanceof BlockPool) return new BlockPoolPart(content);
  if (content instanceof SavedWords) return new WordsPart(content);
  return content as Saveable | undefined;
}

export const lifetimesOf = ({ stack }: Arena): Lifetime[] =>
  stack.entries.slice(0, stack.entryCount).filter((entry) => entry instanceof Lifetime);

/** What an arena holds at one time. It is made again only when that changes, so that saves make no garbage. */
export class Catalogue {
  /** Which of the arena's levels it describes. */
  readonly level: number;
  /** Every lifetime, saved or not. */
  readonly lifetimes: readonly Lifetime[];
  /** The arena itself, then the lifetimes' contents, then the lists. */
  readonly parts: Part[];
  /** The arena's stack, and those of the block pools that are saved. */
  readonly stacks: readonly UnwindStack[];
  readonly unnamedLists: number;
  /** Checked mode's base address, and where each lifetime's memory lies. Offsets mean the same wherever this is equal. */
  readonly places: string;
  private readonly lists: ReadonlySet<Backing>;
  private readonly roster: Roster;

  /** It keeps the lists of the `previous` catalogue, so that one that is empty in some saves does not change it. */
  constructor(
    private readonly arena: Arena,
    excluded: ReadonlySet<Lifetime>,
    previous?: Catalogue,
  ) {
    this.level = arena.resets;
    this.lifetimes = lifetimesOf(arena);
    const ranges = this.lifetimes.filter(({ from, to }) => from < to).map(({ from, to }) => `${from}-${to}`);
    this.places = [arena.checker?.ledger.base ?? 'unchecked', ...ranges].join(' ');
    this.roster = rosterOf(arena);
    this.unnamedLists = this.roster.unnamed.length;
    this.parts = [{ key: ARENA_KEY, saveable: new ArenaPart(arena) }];
    const saved = this.lifetimes.filter((lifetime) => lifetime.content && !excluded.has(lifetime));
    const seen = new Map<string, number>();
    for (const lifetime of saved) {
      const { label } = lifetime;
      const ordinal = (seen.get(label) ?? 0) + 1;
      seen.set(label, ordinal);
      this.parts.push({
        key: ordinal > 1 ? `${label} #${ordinal}` : label,
        saveable: saveableOf(lifetime) as Saveable,
      });
    }

    const blockPools = saved.map(({ content }) => content).filter((content) => content instanceof BlockPool);
    this.stacks = [arena.stack, ...blockPools.map(({ stack }) => stack)];
    const lists = [
      ...this.roster.named.values(),
      ...this.roster.unnamed,
      ...(previous?.level === this.level ? previous.lists : []),
      ...this.stacks.flatMap(({ borrowers, borrowerCount }) => borrowers.slice(0, borrowerCount) as Backing[]),
    ];
    const isCovered = (list: Backing): boolean =>
      !(list instanceof AllocatorBacking) || blockPools.includes(list.allocator as BlockPool);
    this.lists = new Set(lists.filter(isCovered));
    for (const list of this.lists) this.addList(list);
  }

  get isCurrent(): boolean {
    const { arena, lifetimes, stacks } = this;
    const { entries, entryCount } = arena.stack;
    let count = 0;
    for (let index = 0; index < entryCount; index++) {
      if (entries[index] instanceof Lifetime && entries[index] !== lifetimes[count++]) return false;
    }
    for (let index = 0; index < stacks.length; index++) {
      const { borrowers, borrowerCount } = stacks[index];
      for (let at = 0; at < borrowerCount; at++) if (!this.lists.has(borrowers[at] as Backing)) return false;
    }
    return (
      count === lifetimes.length && this.level === arena.resets && this.unnamedLists === this.roster.unnamed.length
    );
  }

  private addList(list: Backing): void {
    const { named, unnamed } = this.roster;
    const ordinal = unnamed.indexOf(list) + 1;
    const isKnown = list.name === undefined ? ordinal > 0 : named.get(list.name) === list;
    const label = list.name === undefined ? `${UNNAMED_LIST}${ordinal}` : `List "${list.name}"`;
    const key = isKnown ? label : 'A list without a name of its own';
    this.parts.push({ key, saveable: new ListPart(list, key, isKnown) });
  }
}
