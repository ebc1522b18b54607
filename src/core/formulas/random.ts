import type { Arena } from '../arena/arena.js';
import type { Lifetime } from '../arena/lifetime.js';
import { SavedWords } from '../arena/saved-words.js';
import { SMALL_INTEGER_LIMIT } from '../numbers.js';
import { requireKnownOptions } from '../options.js';
import { requireSeed } from './seeds.js';

export interface RandomOptions {
  /** Tells it from the arena's other generators in a snapshot's bytes. Those with one name are matched in order. */
  name?: string;
}

const WORD = 0xffff;
/** A literal, because V8 would keep the result of `2 ** 30 - 1` boxed, and so box every sum with it. */
const LARGEST = 0x3fffffff;
/** Enough steps for every bit of the seed to reach every bit of the state. */
const WARM_UP_STEPS = 16;

/**
 * Seeded random numbers that are the same on every machine. The state is in the arena, so snapshots save it.
 *
 * The generator is Chris Doty-Humphrey's sfc16. Its words have 16 bits, so no step makes a float or an integer from 2^30
 * up, which Chromium would box until the code is optimised. It is not for secrets.
 */
export class Random {
  private readonly label: string;
  private readonly state: SavedWords;

  /** `seed` is any whole number. Takes 64 bytes of `arena`, and dies with them. */
  constructor(arena: Arena, seed: number, options: RandomOptions = {}) {
    requireKnownOptions('Random', options, ['name']);
    this.label = `Random "${options.name ?? 'random'}"`;
    requireSeed(this.label, seed);
    this.state = new SavedWords(arena, this.label, 4);
    this.state.words.set([0, 1, 2, 3].map((word) => Math.floor(seed / 2 ** (16 * word)) & WORD));
    for (let step = 0; step < WARM_UP_STEPS; step++) this.step();
  }

  /** Ends when the arena frees its state. */
  get lifetime(): Lifetime {
    return this.state.lifetime;
  }

  get [Symbol.toStringTag](): string {
    return 'Random';
  }

  /** A whole number from 0 up to, but not including, `bound`, which is below 2^30. Each is equally likely. */
  below(bound: number): number {
    if (!(Number.isInteger(bound) && bound > 0 && bound <= LARGEST)) throw this.badBound(bound);
    // Draws from the last, partial run of `bound` values would favour the low results.
    for (;;) {
      const drawn = this.draw();
      const result = drawn % bound;
      if (drawn - result <= LARGEST - bound + 1) return result;
    }
  }

  /** A whole number from `min` to `max`, both included. */
  between(min: number, max: number): number {
    if (!(Number.isInteger(min) && Number.isInteger(max) && min <= max)) throw this.badRange(min, max);
    return min + this.below(max - min + 1);
  }

  /** True `times` in `outOf` calls, on average. */
  chance(times: number, outOf: number): boolean {
    if (!Number.isInteger(times)) throw this.badChance(times);
    return this.below(outOf) < times;
  }

  /** From 0 up to 1. Like any computed float, the result is a small object on the heap until its caller is optimised. */
  float(): number {
    return this.draw() / SMALL_INTEGER_LIMIT;
  }

  /** 30 bits. */
  private draw(): number {
    this.state.lifetime.requireLive();
    return ((this.step() >> 2) << 16) | this.step();
  }

  private step(): number {
    const { words } = this.state;
    const b = words[1];
    const c = words[2];
    const result = (words[0] + b + words[3]) & WORD;
    words[0] = b ^ (b >> 5);
    words[1] = (c + (c << 3)) & WORD;
    words[2] = (((c << 6) | (c >> 10)) + result) & WORD;
    words[3] = (words[3] + 1) & WORD;
    return result;
  }

  private badBound(bound: number): RangeError {
    return new RangeError(`${this.label} can choose among 1 to ${LARGEST} whole numbers, not ${bound}.`);
  }

  private badRange(min: number, max: number): RangeError {
    return new RangeError(`${this.label}: between() needs whole numbers, the lower first, not ${min} and ${max}.`);
  }

  private badChance(times: number): RangeError {
    return new RangeError(`${this.label}: chance() needs whole numbers, such as (1, 4), not ${times}.`);
  }
}
