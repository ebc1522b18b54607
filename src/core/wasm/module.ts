import { type Code, type Instruction, Output } from './code.js';

const TYPE_CODES = { i32: 0x7f, f32: 0x7d, f64: 0x7c, v128: 0x7b };

export type ValueType = keyof typeof TYPE_CODES;

/** A parameter or a local variable. As code, it stands for its value. */
export class Local implements Instruction {
  constructor(private readonly index: number) {}

  writeTo(output: Output): void {
    output.raw([0x20]).unsigned(this.index);
  }

  set(value: Code): Code {
    return { writeTo: (output) => output.code(value).raw([0x21]).unsigned(this.index) };
  }

  /** Sets it, and stands for the new value. */
  tee(value: Code): Code {
    return { writeTo: (output) => output.code(value).raw([0x22]).unsigned(this.index) };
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

function signature({ parameters, returns }: WasmFunction): number[] {
  const integers = (count: number): number[] => new Array(count).fill(TYPE_CODES.i32);
  return new Output()
    .raw([0x60])
    .sized(integers(parameters))
    .sized(integers(returns ? 1 : 0)).bytes;
}

function definition({ parameters, body }: WasmFunction): number[] {
  const types: ValueType[] = [];
  const declare: Declare = (type) => new Local(parameters + types.push(type) - 1);
  const code = body(declare, ...Array.from({ length: parameters }, (_, index) => new Local(index)));
  const output = new Output().unsigned(types.length);
  for (const type of types) output.raw([1, TYPE_CODES[type]]);
  return new Output().sized(output.code(code).raw([0x0b]).bytes).bytes;
}

const ascii = (text: string): number[] => [text.length, ...Array.from(text, (char) => char.charCodeAt(0))];

/** A module that exports `functions` under their keys, and imports one memory of any size. */
export function writeModule(functions: Record<string, WasmFunction>): Uint8Array<ArrayBuffer> {
  const all = Object.values(functions);
  const output = new Output().raw([0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0]);
  const section = (id: number, entries: number[][]): void => {
    const content = new Output().unsigned(entries.length);
    for (const entry of entries) content.raw(entry);
    output.raw([id]).sized(content.bytes);
  };
  const memoryOfOnePageOrMore = [0x02, 0x00, 1];
  const indices = all.map((_, index) => new Output().unsigned(index).bytes);
  const exports = Object.keys(functions).map((name, index) => [...ascii(name), 0x00, ...indices[index]]);
  section(1, all.map(signature));
  section(2, [[...ascii('env'), ...ascii('memory'), ...memoryOfOnePageOrMore]]);
  section(3, indices);
  section(7, exports);
  section(10, all.map(definition));
  return new Uint8Array(output.bytes);
}
