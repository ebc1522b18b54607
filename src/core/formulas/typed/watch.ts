import { MAX_PARAMETERS } from '../program/inputs.js';
import type { Outside } from '../source.js';
import type { Access } from './description.js';

export interface WatchedNumber {
  readonly name: string;
  /** Tells it from the formula's other captures, whose names may be the same. */
  readonly key: string;
  readonly store: NonNullable<Access[1]>;
}

export interface WatchedThing {
  readonly name: string;
  readonly get: () => unknown;
  /** What was compiled. */
  readonly value: unknown;
}

const QUARTERS_IN_A_FLOAT = 4;

/** At each call, reads a function's outside numbers, and makes sure that all else is still what was compiled. */
export class OutsideWatch implements Outside {
  readonly names: string[];
  readonly values: Float64Array;
  private readonly constantValues: Float64Array;
  /** The bits of `constantValues`, now and as compiled. Unoptimised code would box each float to compare it. */
  private readonly quarters: Uint16Array;
  private readonly compiledQuarters: Uint16Array;

  /** The key of a constant that changes is added to `changed`. */
  constructor(
    private readonly owner: string,
    private readonly parameterCount: number,
    private readonly numbers: WatchedNumber[],
    private readonly constants: WatchedNumber[],
    private readonly things: WatchedThing[],
    private readonly changed: Set<string>,
  ) {
    this.names = numbers.map(({ name }) => name);
    this.values = new Float64Array(Math.max(MAX_PARAMETERS, parameterCount + numbers.length));
    this.constantValues = new Float64Array(constants.length);
    this.quarters = new Uint16Array(this.constantValues.buffer);
    this.readConstants();
    this.compiledQuarters = this.quarters.slice();
  }

  read(argumentValues: Float64Array): boolean {
    const { values, numbers, things, quarters, compiledQuarters } = this;
    values.set(argumentValues);
    for (let index = 0; index < things.length; index++) {
      if (!Object.is(things[index].get(), things[index].value)) throw this.reassigned(things[index]);
    }
    for (let index = 0; index < numbers.length; index++) numbers[index].store(values, this.parameterCount + index);
    this.readConstants();
    let isCurrent = true;
    for (let index = 0; index < quarters.length; index++) {
      if (quarters[index] === compiledQuarters[index]) continue;
      this.changed.add(this.constants[Math.floor(index / QUARTERS_IN_A_FLOAT)].key);
      isCurrent = false;
    }
    return isCurrent;
  }

  private readConstants(): void {
    const { constants, constantValues } = this;
    for (let index = 0; index < constants.length; index++) constants[index].store(constantValues, index);
  }

  private reassigned({ name }: WatchedThing): TypeError {
    return new TypeError(
      `${this.owner}: "${name}" is no longer what was compiled. Keep the first and change its contents, or call replace().`,
    );
  }
}
