import { type Code, type Declare, i32, type Local, v128, type WasmFunction, whileTrue } from '../../wasm/index.js';
import { argument, SPARE, type WordName } from './workspace.js';

/** A function's variables, and the code that gives them their first values. Those without one start as zero. */
export class Variables {
  readonly setup: Code[] = [];
  private readonly arguments: Partial<Record<WordName, Local>> = {};

  constructor(private readonly declare: Declare) {}

  integer(value?: Code): Local {
    return this.variable('i32', value);
  }

  integers(length: number): Local[] {
    return Array.from({ length }, () => this.integer());
  }

  double(value?: Code): Local {
    return this.variable('f64', value);
  }

  doubles(length: number): Local[] {
    return Array.from({ length }, () => this.double());
  }

  vector(value?: Code): Local {
    return this.variable('v128', value);
  }

  vectors(length: number): Local[] {
    return Array.from({ length }, () => this.vector());
  }

  /** A vector for use in a loop. V8 would move its arithmetic into the loop, but it leaves a load where it is. */
  fixed(value: Code): Local {
    return this.vector([v128.store(SPARE, value), v128.load(SPARE)]);
  }

  /** A word of the workspace's header, which is read once. */
  argument(name: WordName): Local {
    this.arguments[name] ??= this.integer(argument(name));
    return this.arguments[name];
  }

  /** Runs `body` for each offset from 0 to below `end`. */
  forOffsets(end: Code, step: number, body: (offset: Local) => Code): Code {
    const [offset, limit] = this.integers(2);
    return [offset.set(0), limit.set(end), whileTrue(i32.lt_s(offset, limit), [body(offset), add(offset, step)])];
  }

  private variable(type: Parameters<Declare>[0], value: Code | undefined): Local {
    const local = this.declare(type);
    if (value !== undefined) this.setup.push(local.set(value));
    return local;
  }
}

/** A function that sets up its variables, then runs `steps`. */
export const kernel = (
  signature: Omit<WasmFunction, 'body'>,
  steps: (variables: Variables, ...parameters: Local[]) => Code,
): WasmFunction => ({
  ...signature,
  body(declare, ...parameters) {
    const variables = new Variables(declare);
    return [variables.setup, steps(variables, ...parameters)];
  },
});

export const add = (variable: Local, amount: Code): Code => variable.set(i32.add(variable, amount));

/** The offset of a 32-bit element. */
export const bytesOf = (index: Code): Code => i32.shl(index, 2);

/** Four fields of 32 bits. */
export const SLOT_BYTES = 16;

export const slotAddress = (variables: Variables, slot: Code): Code =>
  i32.add(variables.argument('fields'), i32.shl(slot, Math.log2(SLOT_BYTES)));
