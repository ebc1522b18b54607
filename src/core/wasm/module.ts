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

/** Parameters and results are 32-bit integers: JavaScript would box a float, so floats travel in memory. */
export interface WasmFunction {
  parameters: number;
  /** The body ends with a value. */
  returns?: boolean;
  body(declare: Declare, ...parameters: Local[]): Code;
}

const unsigned = (value: number): number[] => new Output().unsigned(value).bytes;
/** In pieces, so that a long function's bytes are copied only once, at the end. */
type Pieces = number[][];

const lengthOf = (pieces: Pieces): number => pieces.reduce((sum, { length }) => sum + length, 0);
const sized = (bytes: number[]): number[] => unsigned(bytes.length).concat(bytes);

function section(id: number, entries: Pieces[]): Pieces {
  const pieces = [unsigned(entries.length), ...entries.flat()];
  return [[id], unsigned(lengthOf(pieces)), ...pieces];
}

function signature({ parameters, returns }: WasmFunction): number[] {
  const integers = (count: number): number[] => new Array(count).fill(TYPE_CODES.i32);
  return [0x60, ...sized(integers(parameters)), ...sized(integers(returns ? 1 : 0))];
}

function definition({ parameters, body }: WasmFunction): Pieces {
  const types: ValueType[] = [];
  const declare: Declare = (type) => new Local(parameters + types.push(type) - 1);
  const code = body(declare, ...Array.from({ length: parameters }, (_, index) => new Local(index)));
  const output = new Output().unsigned(types.length);
  for (const type of types) output.raw([1, TYPE_CODES[type]]);
  const { bytes } = output.code(code).raw([0x0b]);
  return [unsigned(bytes.length), bytes];
}

const ascii = (text: string): number[] => sized(Array.from(text, (char) => char.charCodeAt(0)));

/** A module that exports `functions` under their keys, and imports one memory of any size. */
export function writeModule(functions: Record<string, WasmFunction>): Uint8Array<ArrayBuffer> {
  const all = Object.values(functions);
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
    section(10, all.map(definition)),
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
