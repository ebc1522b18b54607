import { BlockPool } from '../allocators/block-pool.js';
import type { Arena } from '../arena/arena.js';
import type { BuildEnd } from '../arena/internals.js';
import { Lifetime } from '../arena/lifetime.js';
import type { UnwindStack } from '../arena/unwind-stack.js';
import { AllocatorBacking } from '../containers/allocator-backing.js';
import type { Backing } from '../containers/backing.js';
import { type Roster, rosterOf } from '../containers/roster.js';
import { lifetimesOf, saveableOf } from './contents.js';
import type { Exclusions } from './exclusions.js';
import { ArenaMap } from './parts/arena-map.js';
import { ArenaPart } from './parts/arena-part.js';
import { ListPart } from './parts/list-part.js';
import { OmittedCursors } from './parts/omitted-cursors.js';
import type { Reader } from './reader.js';
import type { Saveable } from './saveable.js';

export const ARENA_KEY = 'Arena';
export const UNNAMED_LIST = 'List #';
/** The key of each list that bytes could not find again. */
export const UNKNOWN_LIST = 'List #?';
/** How the key of a formula's random state starts. */
export const FORMULA_KEY = 'random() of ';

/** How many lists without memory stay in a catalogue, so that a list that is empty in some saves does not change it. */
const MAX_IDLE_LISTS = 256;

/** One thing that a save covers. */
export interface Part {
  /** Bytes, checksums and reports know it by this. */
  readonly key: string;
  readonly saveable: Saveable & {
    /** Whether `restore` can trust these fields from a file as they are. False sends them to `adopt`. No garbage. */
    accepts?(reader: Reader): boolean;
  };
}

/** A label that several share gets their order and their number. */
function keyOf(lifetime: Lifetime, all: readonly Lifetime[]): string {
  const alike = all.filter(({ label, content }) => content && label === lifetime.label);
  return alike.length > 1 ? `${lifetime.label} #${alike.indexOf(lifetime) + 1} of ${alike.length}` : lifetime.label;
}

const listsByKey = ({ named, unnamed }: Roster): Map<string, Backing> =>
  new Map([
    ...[...named].map(([name, list]) => [`List "${name}"`, list] as const),
    ...unnamed.map((list, index) => [`${UNNAMED_LIST}${index + 1}`, list] as const),
  ]);

/** What an arena holds at one time. It is made again only when that changes, so that saves make no garbage. */
export class Catalogue {
  /** Which of the arena's levels it describes. */
  readonly level: number;
  /** Every lifetime, saved or not. */
  readonly lifetimes: readonly Lifetime[];
  /** The arena itself, then the lifetimes' contents, then the lists. */
  readonly parts: readonly Part[];
  /** What `exclude` leaves out. */
  readonly excludedParts: readonly Part[];
  readonly omittedCursors: OmittedCursors;
  /** Every list that a level which is built again would have too, by key. */
  readonly knownLists: ReadonlyMap<string, Backing>;
  /** The arena's stack, and those of the block pools that are saved. */
  readonly stacks: readonly UnwindStack[];
  /** Checked mode's base address, and where each lifetime's memory lies. Offsets mean the same wherever this is equal. */
  readonly places: string;
  readonly unnamedLists: number;
  /** Where the game's own allocations ended when the level was built, and how many lists without a name it had. */
  readonly rawEndAtBuild: number;
  readonly builtLists: number;
  /** Where they ended when the snapshot was made. A level that is built over several ticks is complete only then. */
  readonly rawEndAtSnapshot: number;
  private readonly buildEnd: BuildEnd | undefined;
  private readonly lists: ReadonlySet<Backing>;
  readonly roster: Roster;
  private readonly additions: number;

  /** It has the lists that hold memory, and those among `keys`. */
  constructor(
    private readonly arena: Arena,
    excluded: Exclusions,
    previous?: Catalogue,
    keys: readonly string[] = [],
  ) {
    const earlier = previous?.level === arena.internals.resets ? previous : undefined;
    const lifetimes = lifetimesOf(arena);
    const saved = lifetimes.filter((lifetime) => lifetime.content && !excluded.has(lifetime));
    const blockPools = saved.map(({ content }) => content).filter((content) => content instanceof BlockPool);
    const ranges = lifetimes.filter(({ from, to }) => from < to).map(({ from, to }) => `${from}-${to}`);
    this.level = arena.internals.resets;
    this.lifetimes = lifetimes;
    this.stacks = [arena.internals.stack, ...blockPools.map(({ stack }) => stack)];
    this.places = [arena.internals.checker?.ledger.base ?? 'unchecked', ...ranges].join(' ');
    this.roster = rosterOf(arena);
    this.additions = this.roster.additions;
    this.unnamedLists = this.roster.unnamed.length;

    arena.internals.noteBuilt();
    this.buildEnd = arena.internals.buildEnd;
    const { offset = 0, moment = Number.POSITIVE_INFINITY } = this.buildEnd ?? {};
    const map = new ArenaMap(arena).survey();
    this.rawEndAtBuild = map.rawEnd(offset);
    this.rawEndAtSnapshot = (previous ? earlier?.rawEndAtSnapshot : map.rawEnd()) || this.rawEndAtBuild;
    this.builtLists = this.roster.unnamed.filter(({ bornAt }) => bornAt < moment).length;

    const known = listsByKey(this.roster);
    const listKeys = new Map([...known].map(([key, list]) => [list, key]));
    const lists = [
      ...[...(earlier?.lists ?? [])].slice(-MAX_IDLE_LISTS),
      ...this.stacks.flatMap(({ borrowers, borrowerCount }) => borrowers.slice(0, borrowerCount) as Backing[]),
      ...keys.flatMap((key) => known.get(key) ?? []),
    ];
    this.lists = new Set(lists.filter((list) => this.covers(list)));
    const partOf = (lifetime: Lifetime): Part => ({
      key: keyOf(lifetime, lifetimes),
      saveable: saveableOf(lifetime) as Saveable,
    });
    const listPartOf = (list: Backing): Part => {
      const key = listKeys.get(list) ?? UNKNOWN_LIST;
      return { key, saveable: new ListPart(list, key, this.roster.obstacleFor(list, listKeys.has(list), moment)) };
    };
    this.knownLists = known;
    this.excludedParts = [
      ...lifetimes.filter((lifetime) => lifetime.content && excluded.has(lifetime)).map(partOf),
      ...[...known.values()].filter((list) => !this.covers(list)).map(listPartOf),
    ];
    const savedParts = saved.map(partOf);
    this.omittedCursors = new OmittedCursors(arena, savedParts, this.excludedParts);
    this.parts = [
      { key: ARENA_KEY, saveable: new ArenaPart(arena, this.omittedCursors) },
      ...savedParts,
      ...[...this.lists].map(listPartOf),
    ];
  }

  get isCurrent(): boolean {
    const { arena, lifetimes, stacks, roster } = this;
    const { entries, entryCount } = arena.internals.stack;
    if (
      this.level !== arena.internals.resets ||
      this.buildEnd !== arena.internals.buildEnd ||
      this.additions !== roster.additions
    )
      return false;
    let count = 0;
    for (let index = 0; index < entryCount; index++) {
      if (entries[index] instanceof Lifetime && entries[index] !== lifetimes[count++]) return false;
    }
    for (let index = 0; index < stacks.length; index++) {
      const { borrowers, borrowerCount } = stacks[index];
      for (let at = 0; at < borrowerCount; at++) if (!this.lists.has(borrowers[at] as Backing)) return false;
    }
    return count === lifetimes.length;
  }

  /** The known lists that it covers and has left out, since they have no memory. */
  emptyLists(): { key: string; saveable: ListPart }[] {
    return [...this.knownLists]
      .filter(([, list]) => this.covers(list) && !this.lists.has(list))
      .map(([key, list]) => ({ key, saveable: new ListPart(list, key) }));
  }

  /** Whether one of `keys` is that of a list which it has left out. */
  lacksListOf(keys: readonly string[]): boolean {
    return keys
      .flatMap((key) => this.knownLists.get(key) ?? [])
      .some((list) => this.covers(list) && !this.lists.has(list));
  }

  /** A list in a block pool is saved if that pool is. */
  private covers(list: Backing): boolean {
    return !(list instanceof AllocatorBacking) || this.stacks.includes((list.allocator as BlockPool).stack);
  }
}
