import { NONE } from '../../numbers.js';
import { MAX_PARAMETERS } from '../program/inputs.js';
import type { Outside } from '../source.js';
import type { Description } from './description.js';

/** A capture of the formula or of one of its helpers. */
export interface Watched {
  readonly name: string;
  readonly description: Description;
  /** Its place among that function's captures. */
  readonly index: number;
  /** Tells it from all others, and is the same at each compilation. */
  readonly key: string;
}

export interface WatchedThing {
  readonly name: string;
  readonly get: () => unknown;
  /** What was compiled. */
  readonly value: unknown;
}

const QUARTERS_IN_A_FLOAT = 4;

/** Reads some captures into `values`, from the place `first` on. */
class NumberReader {
  private readonly functions: { store: Description['store']; places: Int32Array }[];

  constructor(
    numbers: Watched[],
    readonly values: Float64Array,
    first: number,
  ) {
    this.functions = [...new Set(numbers.map(({ description }) => description))].map((description) => {
      const places = new Int32Array(description.accesses.length).fill(NONE);
      for (const [at, number] of numbers.entries())
        if (number.description === description) places[number.index] = first + at;
      return { store: description.store, places };
    });
  }

  read(): void {
    const { functions, values } = this;
    for (let index = 0; index < functions.length; index++) functions[index].store(values, functions[index].places);
  }
}

/** At each call, reads a function's outside numbers, and makes sure that all else is still what was compiled. */
export class OutsideWatch implements Outside {
  readonly names: string[];
  readonly values: Float64Array;
  private readonly numberReader: NumberReader;
  private readonly constantReader: NumberReader;
  /** The bits of the constants, now and as compiled. Unoptimised code would box each float to compare it. */
  private readonly quarters: Uint16Array;
  private readonly compiledQuarters: Uint16Array;

  /** `truths` give the `numbers` that were compiled as booleans. The key of a constant that changes is added to `changed`. */
  constructor(
    private readonly owner: string,
    parameterCount: number,
    numbers: Watched[],
    private readonly constants: Watched[],
    private readonly things: WatchedThing[],
    private readonly truths: (() => unknown)[],
    private readonly changed: Set<string>,
  ) {
    this.names = numbers.map(({ name }) => name);
    this.values = new Float64Array(Math.max(MAX_PARAMETERS, parameterCount + numbers.length));
    this.numberReader = new NumberReader(numbers, this.values, parameterCount);
    this.constantReader = new NumberReader(constants, new Float64Array(constants.length), 0);
    this.constantReader.read();
    this.quarters = new Uint16Array(this.constantReader.values.buffer);
    this.compiledQuarters = this.quarters.slice();
  }

  read(argumentValues: Float64Array): boolean {
    const { things, truths, quarters, compiledQuarters } = this;
    this.values.set(argumentValues);
    for (let index = 0; index < things.length; index++) {
      if (!Object.is(things[index].get(), things[index].value)) throw this.reassigned(things[index]);
    }
    this.numberReader.read();
    this.constantReader.read();
    let isCurrent = true;
    for (let index = 0; index < truths.length; index++) if (typeof truths[index]() === 'number') isCurrent = false;
    for (let index = 0; index < quarters.length; index++) {
      if (quarters[index] === compiledQuarters[index]) continue;
      this.changed.add(this.constants[Math.floor(index / QUARTERS_IN_A_FLOAT)].key);
      isCurrent = false;
    }
    return isCurrent;
  }

  private reassigned({ name }: WatchedThing): TypeError {
    return new TypeError(
      `${this.owner}: "${name}" is no longer what was compiled. Keep the first and change its contents, or call replace().`,
    );
  }
}
