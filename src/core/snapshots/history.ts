import type { Arena } from '../arena/arena.js';
import { addEvictables, keepListed } from '../arena/evictables.js';
import { OutOfMemoryError, requireCount } from '../errors.js';
import { Gauge } from '../gauge.js';
import { MAX_ARENA_BYTES, MAX_SMALL_INTEGER, NONE } from '../numbers.js';
import { requireKnownOptions } from '../options.js';
import { ArenaSaver } from './arena-saver.js';
import type { Layout } from './layout.js';
import type { SnapshotOptions } from './snapshot.js';
import { START } from './tape.js';

export interface HistoryOptions extends SnapshotOptions {
  /** How much memory its saves share, up to 1 GiB. It is not taken from the arena. */
  bytes: number;
}

// The words before each save. They are on the tape, so that a longer history needs no more objects.
const TICK = 0;
const OLDER = 1;
const NEWER = 2;
const END = 3;
/** The number of its layout, counted from the first that the history ever had. */
const LAYOUT = 4;
const ENTRY_WORDS = 5;

/** The saves of an arena's latest ticks, in a ring of fixed size. No call makes garbage. A reset of the arena empties it. */
export class History extends Gauge {
  private readonly saver: ArenaSaver;
  private readonly words: Int32Array;
  /** Where the oldest and the newest entry start, or `NONE`. */
  private oldest = NONE;
  private newest = NONE;
  private usedWords = 0;
  /** Those of the entries, oldest first, and the number of the first. */
  private readonly layouts: Layout[] = [];
  private firstLayout = 0;

  constructor(
    private readonly arena: Arena,
    options: HistoryOptions,
  ) {
    super('History', options?.name ?? 'history', options?.bytes);
    requireKnownOptions(this.label, options, ['bytes', 'exclude', 'name']);
    requireCount(this.label, 'bytes', options.bytes, MAX_ARENA_BYTES);
    this.saver = new ArenaSaver(this.label, arena, options.exclude, options.bytes & ~3);
    this.words = this.saver.tape.words;
    if (arena.internals.registry) addEvictables(arena.internals.registry, [this]);
  }

  /** The bytes that its saves take. */
  get used(): number {
    return this.isEmpty ? 0 : 4 * this.usedWords;
  }

  /** `NONE` while it is empty. */
  get oldestTick(): number {
    return this.isEmpty ? NONE : this.words[this.oldest + TICK];
  }

  get newestTick(): number {
    return this.isEmpty ? NONE : this.words[this.newest + TICK];
  }

  has(tick: number): boolean {
    return this.find(tick) !== NONE;
  }

  /**
   * Saves the arena's present state as `tick`, a whole number below 2^30. That drops the saves of this tick and of later
   * ones, and the oldest when there is no room. Throws `OutOfMemoryError`, and drops none, if this one alone is too large.
   */
  save(tick: number): void {
    const { saver, words, layouts } = this;
    requireCount(this.label, 'tick', tick, MAX_SMALL_INTEGER);
    const needed = ENTRY_WORDS + saver.measure();
    if (START + needed > words.length) {
      this.refusals++;
      throw new OutOfMemoryError(
        `${this.label} has ${this.capacity} bytes, and one save takes ${4 * needed}. Raise bytes, or exclude a pool.`,
      );
    }
    if (this.arena.internals.registry) keepListed(this.arena.internals.registry, this);
    if (this.isEmpty) this.clear();
    this.notePeak(this.used);
    while (this.newest !== NONE && words[this.newest + TICK] >= tick) this.dropNewest();

    const at = this.makeRoom(needed);
    const layout = saver.write(at + ENTRY_WORDS);
    if (layouts[layouts.length - 1] !== layout) layouts.push(layout);
    words[at + TICK] = tick;
    words[at + OLDER] = this.newest;
    words[at + END] = saver.end;
    words[at + LAYOUT] = this.firstLayout + layouts.length - 1;
    if (this.newest === NONE) this.oldest = at;
    else words[this.newest + NEWER] = at;
    this.newest = at;
    this.usedWords += saver.end - at;
    for (; this.firstLayout < words[this.oldest + LAYOUT]; this.firstLayout++) layouts.shift();
  }

  /** As a snapshot's `restore`. It drops no save. A tick that it does not hold is a `RangeError`. */
  restore(tick: number): void {
    const at = this.entryOf(tick);
    this.saver.restore(this.layoutOf(at), at + ENTRY_WORDS);
  }

  /** The checksum that a `Snapshot` of that tick would give. */
  checksum(tick: number): number {
    const at = this.entryOf(tick);
    return this.saver.checksum(this.layoutOf(at), at + ENTRY_WORDS);
  }

  /** Drops every save. */
  clear(): void {
    this.notePeak(this.used);
    this.oldest = this.newest = NONE;
    this.usedWords = 0;
  }

  private get isEmpty(): boolean {
    return this.newest === NONE || this.layoutOf(this.newest).catalogue.level !== this.arena.internals.resets;
  }

  private layoutOf(at: number): Layout {
    return this.layouts[this.words[at + LAYOUT] - this.firstLayout];
  }

  private find(tick: number): number {
    const { words, oldest } = this;
    if (this.isEmpty) return NONE;
    let at = this.newest;
    while (at !== oldest && words[at + TICK] > tick) at = words[at + OLDER];
    return words[at + TICK] === tick ? at : NONE;
  }

  private entryOf(tick: number): number {
    const at = this.find(tick);
    if (at !== NONE) return at;
    const held = this.isEmpty ? 'It is empty' : `Its ticks run from ${this.oldestTick} to ${this.newestTick}`;
    throw new RangeError(`${this.label} has no save of tick ${JSON.stringify(tick)}. ${held}.`);
  }

  /** Drops the oldest entries until `needed` words are free in one piece, and returns where. */
  private makeRoom(needed: number): number {
    while (this.newest !== NONE) {
      const at = this.words[this.newest + END];
      const isWrapped = this.oldest >= at;
      if (at + needed <= (isWrapped ? this.oldest : this.words.length)) return at;
      if (!isWrapped && START + needed <= this.oldest) break;
      this.dropOldest();
    }
    return START;
  }

  private dropOldest(): void {
    const { words, oldest } = this;
    this.usedWords -= words[oldest + END] - oldest;
    if (oldest === this.newest) this.clear();
    else this.oldest = words[oldest + NEWER];
  }

  private dropNewest(): void {
    const { words, newest, layouts } = this;
    this.usedWords -= words[newest + END] - newest;
    if (newest === this.oldest) this.clear();
    else {
      this.newest = words[newest + OLDER];
      while (this.firstLayout + layouts.length - 1 > words[this.newest + LAYOUT]) layouts.pop();
    }
  }
}
