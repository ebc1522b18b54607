import type { Arena } from '../arena/arena.js';
import type { Lifetime } from '../arena/lifetime.js';
import { lifetimesOf, saveableOf } from './contents.js';

/** The labels of things that were given no name. In another level, such a label may well be another thing's. */
const DEFAULT_LABELS = ['Pool "pool"', 'BlockPool "blocks"', 'Random "random"', 'World "world"'];

/** What a snapshot leaves out. In later levels, that is whatever was given the same name. */
export class Exclusions {
  private readonly lifetimes: ReadonlySet<Lifetime>;
  private readonly level: number;
  /** For each label, how many things had it in the first level. */
  private readonly labels: ReadonlyMap<string, number>;

  constructor(
    private readonly owner: string,
    private readonly arena: Arena,
    things: readonly object[],
  ) {
    if (!Array.isArray(things)) throw new TypeError(`${owner}: exclude must be an array, such as [sparks].`);
    this.lifetimes = new Set(things.map((thing) => this.lifetimeOf(thing)));
    this.level = arena.internals.resets;
    const named = [...this.lifetimes].filter(({ label }) => !DEFAULT_LABELS.includes(label));
    this.labels = new Map(named.map(({ label }) => [label, this.countOf(label)]));
  }

  has(lifetime: Lifetime): boolean {
    const { label, partOf } = lifetime;
    if (partOf && this.has(partOf)) return true;
    if (this.level === this.arena.internals.resets) return this.lifetimes.has(lifetime);
    if (!this.labels.has(label)) return false;
    if (this.labels.get(label) === 1 && this.countOf(label) === 1) return true;
    throw new TypeError(`${this.owner} cannot tell which ${label} of this level to exclude. Give each its own name.`);
  }

  private countOf(label: string): number {
    return lifetimesOf(this.arena).filter((lifetime) => lifetime.label === label).length;
  }

  private lifetimeOf(thing: { lifetime?: Lifetime; label?: string }): Lifetime {
    const found = lifetimesOf(this.arena).find(
      (lifetime) => lifetime.content && (lifetime === thing?.lifetime || saveableOf(lifetime)?.subject === thing),
    );
    if (found) return found;
    throw new TypeError(
      `${this.owner}: exclude takes live pools, block pools, Randoms and whole worlds of ${this.arena.label}, and ` +
        `${thing?.label ?? 'one of these'} is none. An entity pool goes with its world, and a grid is never saved.`,
    );
  }
}
