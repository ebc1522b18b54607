import type { Arena } from '../arena/arena.js';
import type { Backing } from './backing.js';

/** Enough for any level. A game that makes more is dropping them, and they must not pile up. */
const MAX_LISTS = 4096;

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

  add(list: Backing, { internals: { resets, stack } }: Arena): void {
    this.additions++;
    if (list.name !== undefined) {
      this.named.delete(list.name);
      this.named.set(list.name, list);
      if (this.named.size > MAX_LISTS) this.named.delete(this.named.keys().next().value as string);
      return;
    }
    if (resets !== this.level) [this.unnamed, this.marks] = [[], []];
    this.level = resets;
    const { unnamed, marks } = this;
    // Those of a scope that has ended were temporary.
    const isTemporary = (mark: number | undefined): boolean => mark !== undefined && stack.depthOf(mark) === 0;
    for (; isTemporary(marks.at(-1)); marks.pop()) unnamed.pop();
    if (unnamed.length === MAX_LISTS) return;
    unnamed.push(list);
    marks.push(stack.newestMark?.id);
  }
}

const rosters = /* @__PURE__ */ new WeakMap<Arena, Roster>();

export function rosterOf(arena: Arena): Roster {
  if (!rosters.has(arena)) rosters.set(arena, new Roster());
  return rosters.get(arena) as Roster;
}
