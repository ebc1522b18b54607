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
  private level = 0;

  add(list: Backing, level: number): void {
    this.additions++;
    if (list.name !== undefined) {
      this.named.delete(list.name);
      this.named.set(list.name, list);
      if (this.named.size > MAX_LISTS) this.named.delete(this.named.keys().next().value as string);
      return;
    }
    if (level !== this.level) this.unnamed = [];
    this.level = level;
    if (this.unnamed.length < MAX_LISTS) this.unnamed.push(list);
  }
}

const rosters = /* @__PURE__ */ new WeakMap<Arena, Roster>();

export function rosterOf(arena: Arena): Roster {
  if (!rosters.has(arena)) rosters.set(arena, new Roster());
  return rosters.get(arena) as Roster;
}
