import type { Components } from './components.js';
import type { Bullet, Mote, Shot, Spark } from './items.js';

export type StorageMode = 'framemem' | 'heap';

/** Many small things of one kind. Their order is the storage's own, and rows are valid until the tick ends. */
export interface Swarm<Item> {
  readonly count: number;
  add(item: Item): void;
  read(row: number, into: Item): void;
}

export interface Bullets extends Swarm<Bullet> {
  /** The live rows in a circle, valid until the next call. Rounding may differ right on its edge. */
  near(x: number, y: number, radius: number): IntList;
  kill(row: number): void;
}

export interface Shots extends Swarm<Shot> {
  write(row: number, shot: Shot): void;
  kill(row: number): void;
}

export interface MoteSource {
  /** Describes one more particle, in a record that the next call overwrites. */
  next(): Mote;
}

/** The stress particles. */
export interface Dust {
  readonly count: number;
  read(row: number, into: Mote): void;
  /** Moves every particle, and replaces the ones whose time is up. */
  advance(source: MoteSource): void;
}

export interface IntList {
  readonly length: number;
  push(value: number): void;
  get(index: number): number;
}

/** One kind of entity. A killed one stays in `all()` until the tick ends. */
export interface Entities {
  /** A new entity whose components read 0. */
  spawn(): number;
  kill(eid: number): void;
  all(): ArrayLike<number>;
}

/** Everything that one level keeps. The rules are written against this, once; arena/ and heap/ implement it. */
export interface Storage {
  readonly components: Components;
  readonly player: number;
  readonly enemies: Entities;
  readonly pickups: Entities;
  readonly bullets: Bullets;
  readonly shots: Shots;
  readonly sparks: Swarm<Spark>;
  readonly dust: Dust;
  /** The level's wave table. */
  readonly waves: ArrayLike<number>;
  /** Two lists that are empty when a tick starts. */
  readonly gridLinks: IntList;
  readonly hits: IntList;
  /** Zeroed cells for this tick's collision grid. */
  gridCells(count: number): Int32Array;
  /** Replaces `dust` with one that keeps this many particles alive. */
  setStress(particles: number): void;
  /** Moves bullets, shots and sparks, removes what was killed, and drops the tick's scratch. */
  endTick(): void;
  unload(): void;
}
