// Runs the language's functions for ordinary code. It uses the formulas' own graphs, so the bits cannot drift apart.

import { type FormulaFunction, FUNCTIONS } from '../core/formulas/language/functions.js';
import { numeric } from '../core/formulas/language/numbers.js';
import { wordsOf } from '../core/formulas/language/reach.js';
import { NEVER, nodeOf, type Operation } from '../core/formulas/program/graph.js';
import { OPERATIONS } from '../core/formulas/program/operations.js';
import type { Program } from '../core/formulas/program/program.js';
import { registerBits, registerFloats } from '../core/formulas/program/registers.js';
import { simplify } from '../core/formulas/program/simplify.js';

export const MAX_OPERANDS = 8;

/** The arguments of the next `run`, and then its result in the first place. A float that is passed would be boxed. */
export const operands = /* @__PURE__ */ new Float64Array(MAX_OPERANDS);

// The first registers hold the operands as floats, the next ones hold them as integers, and then each step has one.
const OPERAND_BITS = MAX_OPERANDS;
const FIRST_STEP = 2 * MAX_OPERANDS;

/** One operation, and the registers of its result and its operands. */
interface Instruction {
  readonly perform: (typeof OPERATIONS)[Operation];
  readonly to: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

/** Its results are the function's value as a float and as an integer. */
function programOf(name: string, count: number): Program {
  const values = Array.from({ length: count }, (_, index) =>
    numeric(nodeOf('input', index), nodeOf('input', OPERAND_BITS + index)),
  );
  const value = (FUNCTIONS.get(name) as FormulaFunction).call(values, () => NEVER);
  return simplify({ columnTypes: [], stores: [], deferred: wordsOf({ value, at: { line: 1, column: 1 } }) });
}

/** One function, for one count of arguments. */
export class Calculator {
  private readonly constants: Int32Array;
  private readonly instructions: Instruction[] = [];
  private readonly floatResult: number;
  private readonly integerResult: number;

  constructor(name: string, count: number) {
    const { steps, deferred = [] } = programOf(name, count);
    const registers = steps.map(({ kind, detail, id }) => (kind === 'input' ? detail : FIRST_STEP + id));
    this.constants = new Int32Array(FIRST_STEP + steps.length);
    for (const { kind, detail, id, operands: sources } of steps) {
      if (kind === 'constant') this.constants[registers[id]] = detail;
      if (kind === 'constant' || kind === 'input') continue;
      const [a, b = detail, c = 0] = sources.map((source) => registers[source.id]);
      this.instructions.push({ perform: OPERATIONS[kind as Operation], to: registers[id], a, b, c });
    }
    [this.floatResult, this.integerResult] = deferred.map(({ id }) => registers[id]);
  }

  run(): void {
    const { instructions } = this;
    registerBits.set(this.constants);
    for (let index = 0; index < MAX_OPERANDS; index++) {
      registerFloats[index] = operands[index];
      registerBits[OPERAND_BITS + index] = operands[index];
    }
    for (let index = 0; index < instructions.length; index++) {
      const { perform, to, a, b, c } = instructions[index];
      perform(1, to, a, b, c);
    }
    // A float from 2^24 up takes its low digits from the integer.
    const float = registerFloats[this.floatResult];
    const low = registerBits[this.integerResult];
    const isWide = Math.abs(float) >= 0x1000000 && Math.abs(float) < Number.MAX_SAFE_INTEGER;
    operands[0] = isWide ? low + 2 ** 32 * Math.round((float - low) / 2 ** 32) : float;
  }
}
