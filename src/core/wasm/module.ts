import { type Code, type Instruction, Output } from './code.js';

const TYPE_CODES = { i32: 0x7f, v128: 0x7b };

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
export interface Signature {
  /** Their types, or a count of 32-bit integers. */
  parameters: number | ValueType[];
  returns?: ValueType;
}

export interface WasmFunction extends Signature {
  body(declare: Declare, ...parameters: Local[]): Code;
}

/** Calls an import by its number, or a function that the module gains when the first call of it is written. */
export const call = (callee: number | WasmFunction, ...operands: Code[]): Code => ({
  writeTo(output) {
    const { functions } = output;
    if (typeof callee !== 'number' && !functions.includes(callee)) functions.push(callee);
    output
      .code(operands)
      .raw([0x10])
      .unsigned(typeof callee === 'number' ? callee : functions.indexOf(callee));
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

const typesOf = ({ parameters }: Signature): ValueType[] =>
  typeof parameters === 'number' ? new Array(parameters).fill('i32') : parameters;

function signature(each: Signature): number[] {
  const codes = (types: ValueType[]): number[] => sized(types.map((type) => TYPE_CODES[type]));
  return [0x60, ...codes(typesOf(each)), ...codes(each.returns ? [each.returns] : [])];
}

function definition(each: WasmFunction, functions: Signature[]): Pieces {
  const parameters = typesOf(each).map((_, index) => new Local(index));
  const types: ValueType[] = [];
  const code = each.body((type) => new Local(parameters.length + types.push(type) - 1), ...parameters);
  const output = new Output(functions).unsigned(types.length);
  for (const type of types) output.raw([1, TYPE_CODES[type]]);
  const { bytes } = output.code(code).raw([0x0b]);
  return [unsigned(bytes.length), bytes];
}

const ascii = (text: string): number[] => sized(Array.from(text, (char) => char.charCodeAt(0)));

/** A module that exports `functions` under their keys. From `env` it imports `memory`, and `imports` by their numbers. */
export function writeModule(functions: Record<string, WasmFunction>, imports: Signature[]): Uint8Array<ArrayBuffer> {
  const all = [...imports, ...Object.values(functions)];
  const definitions: Pieces[] = [];
  // Each may add those that it calls.
  for (const each of all) if ('body' in each) definitions.push(definition(each as WasmFunction, all));
  const header = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const memoryOfOnePageOrMore = [ascii('env'), ascii('memory'), [0x02, 0x00, 1]];
  const imported = imports.map((_, index) => [ascii('env'), ascii(`${index}`), [0x00], unsigned(index)]);
  const numberOf = (index: number): number[] => unsigned(imports.length + index);
  const signatures = all.map((each) => [signature(each)]);
  const types = definitions.map((_, index) => [numberOf(index)]);
  const exports = Object.keys(functions).map((name, index) => [ascii(name), [0x00], numberOf(index)]);
  const sections = [
    section(1, signatures),
    section(2, [memoryOfOnePageOrMore, ...imported]),
    section(3, types),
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
