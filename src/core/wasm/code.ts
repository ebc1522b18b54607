// WebAssembly code as a tree, in the folded style of the text format: `i32.add(row, 4)` is `(i32.add $row (i32.const 4))`.

export interface Instruction {
  writeTo(output: Output): void;
}

/** An instruction, or several in turn. A number stands for that `i32.const`. */
export type Code = Instruction | number | readonly Code[];

const I32_CONST = 0x41;

/** Collects the bytes of a module, or of one part of it. */
export class Output {
  readonly bytes: number[] = [];

  /** `functions` are the module's, in the order of their numbers. */
  constructor(readonly functions: object[] = []) {}

  raw(bytes: ArrayLike<number>): this {
    for (let index = 0; index < bytes.length; index++) this.bytes.push(bytes[index]);
    return this;
  }

  /** Seven bits to a byte, lowest first: the format's LEB128. */
  unsigned(value: number): this {
    let rest = value;
    for (; rest > 0x7f; rest >>>= 7) this.bytes.push((rest & 0x7f) | 0x80);
    this.bytes.push(rest);
    return this;
  }

  signed(value: number): this {
    let rest = value | 0;
    for (; rest < -0x40 || rest > 0x3f; rest >>= 7) this.bytes.push((rest & 0x7f) | 0x80);
    this.bytes.push(rest & 0x7f);
    return this;
  }

  code(code: Code): this {
    if (typeof code === 'number') {
      this.bytes.push(I32_CONST);
      this.signed(code);
    } else if (Array.isArray(code)) for (let index = 0; index < code.length; index++) this.code(code[index]);
    else (code as Instruction).writeTo(this);
    return this;
  }
}

/** Operands, then an opcode and its immediate bytes. */
export class Operation implements Instruction {
  constructor(
    private readonly operands: Code,
    private readonly bytes: ArrayLike<number>,
  ) {}

  writeTo(output: Output): void {
    output.code(this.operands).raw(this.bytes);
  }
}
