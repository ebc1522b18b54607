import { type Code, type Declare, i32, type Local, whileTrue } from '../../wasm/index.js';
import { argument, type Word } from './workspace.js';

/** A function's variables, and the code that gives them their first values. */
export class Frame {
  readonly setup: Code[] = [];

  constructor(private readonly declare: Declare) {}

  integer(value?: Code): Local {
    return this.variable('i32', value);
  }

  vector(value?: Code): Local {
    return this.variable('v128', value);
  }

  argument(name: keyof typeof Word): Local {
    return this.integer(argument(name));
  }

  /** Runs `body` for each offset from 0 to below `end`. */
  forOffsets(end: Code, step: number, body: (offset: Local) => Code): Code {
    const offset = this.integer();
    const limit = this.integer();
    return [offset.set(0), limit.set(end), whileTrue(i32.lt_s(offset, limit), [body(offset), add(offset, step)])];
  }

  private variable(type: 'i32' | 'v128', value: Code | undefined): Local {
    const local = this.declare(type);
    if (value !== undefined) this.setup.push(local.set(value));
    return local;
  }
}

export const add = (variable: Local, amount: Code): Code => variable.set(i32.add(variable, amount));

/** The offset of a 32-bit element. */
export const bytesOf = (index: Code): Code => i32.shl(index, 2);
