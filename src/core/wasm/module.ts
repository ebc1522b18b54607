import { type Code, type Instruction, Output } from './code.js';

const TYPE_CODES = { i32: 0x7f, f64: 0x7c, v128: 0x7b };

export type ValueType = keyof typeof TYPE_CODES;

class LocalWrite implements Instruction {
  constructor(
    private readonly value: Code,
    private readonly opcode: number,
    private readonly index: number,
  ) {}

  writeTo(output: Output): void {
    output.code(this.value).unsigned(this.opcode).unsigned(this.index);
  }
}

/** A parameter or a local variable. As code, it stands for its value. */
export class Local implements Instruction {
  constructor(private readonly index: number) {}

  writeTo(output: Output): void {
    output.unsigned(0x20).unsigned(this.index);
  }

  set(value: Code): Code {
    return new LocalWrite(value, 0x21, this.index);
  }

  /** Sets it, and stands for the new value. */
  tee(value: Code): Code {
    return new LocalWrite(value, 0x22, this.index);
  }
}

/** Declares a local variable, which starts as zero. */
export type Declare = (type: ValueType) => Local;

/** A function that JavaScript calls takes and gives only 32-bit integers: floats would be boxed, so they travel in memory. */
export interface WasmFunction {
  /** Their types, or a count of 32-bit integers. */
  parameters: number | ValueType[];
  /** The type of the value that the body ends with, if any. True is a 32-bit integer. */
  returns?: ValueType | true;
  body(declare: Declare, ...parameters: Local[]): Code;
}

/** The module gains `callee` when the first call of it is written. */
export const call = (callee: WasmFunction, ...operands: Code[]): Code => ({
  writeTo(output) {
    const { functions } = output;
    if (!functions.includes(callee)) functions.push(callee);
    output.code(operands).raw([0x10]).unsigned(functions.indexOf(callee));
  },
});

const unsigned = (value: number): number[] => new Output().unsigned(value).bytes;
/** In pieces, so that a long function's bytes are copied only once, at the end. */
type Pieces = number[][];

const lengthOf = (pieces: Pieces): number => pieces.reduce((sum, { length }) => sum + length, 0);
const sized = (bytes: number[]): number[] => unsigned(bytes.length).concat(bytes);

function section(id: number, entries: Pieces[]): Pieces {
  const pieces = [unsigned(entries.length), ...entries.flat()];
  return [[id], unsigned(lengthOf(pieces)), ...pieces];
}

const typesOf = ({ parameters }: WasmFunction): ValueType[] =>
  typeof parameters === 'number' ? new Array(parameters).fill('i32') : parameters;

function signature(each: WasmFunction): number[] {
  const codes = (types: ValueType[]): number[] => sized(types.map((type) => TYPE_CODES[type]));
  return [0x60, ...codes(typesOf(each)), ...codes(each.returns ? [each.returns === true ? 'i32' : each.returns] : [])];
}

function definition(each: WasmFunction, functions: WasmFunction[]): Pieces {
  const parameters = typesOf(each).map((_, index) => new Local(index));
  const types: ValueType[] = [];
  const code = each.body((type) => new Local(parameters.length + types.push(type) - 1), ...parameters);
  const output = new Output(functions).unsigned(types.length);
  for (const type of types) output.raw([1, TYPE_CODES[type]]);
  const { bytes } = output.code(code).raw([0x0b]);
  return [unsigned(bytes.length), bytes];
}

const ascii = (text: string): number[] => sized(Array.from(text, (char) => char.charCodeAt(0)));

/** A module that exports `functions` under their keys, and imports one memory of any size. */
export function writeModule(functions: Record<string, WasmFunction>): Uint8Array<ArrayBuffer> {
  const all = Object.values(functions);
  const definitions: Pieces[] = [];
  // Each may add those that it calls.
  for (const each of all) definitions.push(definition(each, all));
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const memoryOfOnePageOrMore = [0x02, 0x00, 1];
  const indices = all.map((_, index) => [unsigned(index)]);
  const exports = Object.keys(functions).map((name, index) => [ascii(name), [0x00], unsigned(index)]);
  const sections = [
    section(
      1,
      all.map((each) => [signature(each)]),
    ),
    section(2, [[ascii('env'), ascii('memory'), memoryOfOnePageOrMore]]),
    section(3, indices),
    section(7, exports),
    section(10, definitions),
  ];
  const pieces = [header, ...sections.flat()];
  const bytes = new Uint8Array(lengthOf(pieces));
  let at = 0;
  for (const piece of pieces) {
    bytes.set(piece, at);
    at += piece.length;
  }
  return bytes;
}
