import type { Arena } from '../arena/arena.js';
import type { Backing } from './backing.js';

/** Enough for any level. A game that makes more is dropping them, and they must not pile up. */
export const MAX_LISTS = 4096;

/** The lists that were made for an arena, with memory or without, so that saved bytes can find them. */
export class Roster {
  /** The newest list of each name. */
  readonly named = new Map<string, Backing>();
  /** The lists without a name, in order, from the last level that made any. */
  unnamed: Backing[] = [];
  /** Changes with each new list. */
  additions = 0;
  /** For each of those, the mark that was newest when it was made. */
  private marks: (number | undefined)[] = [];
  private level = 0;
  /** The lists whose name an older one of their level has too. */
  private readonly duplicates = new WeakSet<Backing>();
  /** When each named list was made. */
  private readonly origins = new WeakMap<Backing, { level: number; mark: number | undefined }>();

  constructor(private readonly arena: Arena) {}

  /** The lists without a name that were made in a scope which has ended. The next new one takes their place. */
  get temporaries(): Backing[] {
    return this.unnamed.filter((_, index) => this.hasEnded(this.marks[index]));
  }

  add(list: Backing): void {
    const { resets, stack } = this.arena.internals;
    this.additions++;
    if (list.name !== undefined) {
      const older = this.origins.get(this.named.get(list.name) as Backing);
      if (older?.level === resets && !this.hasEnded(older.mark)) this.duplicates.add(list);
      this.origins.set(list, { level: resets, mark: stack.newestMark?.id });
      this.named.delete(list.name);
      this.named.set(list.name, list);
      if (this.named.size > MAX_LISTS) this.named.delete(this.named.keys().next().value as string);
      return;
    }
    if (resets !== this.level) [this.unnamed, this.marks] = [[], []];
    this.level = resets;
    const { unnamed, marks } = this;
    for (; this.hasEnded(marks.at(-1)); marks.pop()) unnamed.pop();
    if (unnamed.length === MAX_LISTS) return;
    unnamed.push(list);
    marks.push(stack.newestMark?.id);
  }

  /** Why bytes could not find a list again, if so. One that is made while playing may take over an abandoned one's name. */
  obstacleFor(list: Backing, isListed: boolean, builtAt: number): string | undefined {
    const { name, bornAt } = list;
    const isDuplicate = isListed ? this.duplicates.has(list) && bornAt < builtAt : this.named.has(name as string);
    if (isDuplicate) return `two are named "${name}". Give each a name of its own`;
    if (isListed) return undefined;
    if (name === undefined && bornAt < (this.unnamed[0]?.bornAt ?? Number.POSITIVE_INFINITY)) {
      return 'it is older than the level, and has no name. Give it one: new List(type, arena, { name })';
    }
    const kind = name === undefined ? 'without' : 'with';
    return `they know at most ${MAX_LISTS} lists ${kind} a name. Keep that much in a pool, or reuse lists`;
  }

  private hasEnded(mark: number | undefined): boolean {
    return mark !== undefined && this.arena.internals.stack.depthOf(mark) === 0;
  }
}

const rosters = /* @__PURE__ */ new WeakMap<Arena, Roster>();

export function rosterOf(arena: Arena): Roster {
  if (!rosters.has(arena)) rosters.set(arena, new Roster(arena));
  return rosters.get(arena) as Roster;
}
