import { type TypedArray, typeOf } from '../../typed-arrays.js';
import type { Lanes } from '../backends/backend.js';

import type { Source } from '../links.js';
import { type ColumnType, typeOfElements } from '../program/column-types.js';
import type { SourceShape } from '../program/program.js';
import type { ScratchLayout } from './scratch.js';

/**
 * When a formula stores into an array that it also reads. A spawner that makes its rows one at a time has many runs in a
 * call, with the game's code between them.
 */
export type Overwriting = 'never' | 'inOneRun' | 'inManyRuns';

/** Keeps an array readable, as it was when the call began. */
export class SourceReader implements SourceShape {
  readonly type: ColumnType;
  readonly isRemote: boolean;
  /** Where SIMD code reads it. */
  readonly address: number;
  /** Where SIMD code has its copy, if it needs one, and where JavaScript has. */
  private readonly inScratch: TypedArray | undefined;
  private onHeap: TypedArray | undefined = undefined;
  /** A copy for each call of many runs that is under way. The scratch cannot hold one, since other formulas run meanwhile. */
  private readonly held: TypedArray[] = [];
  /** Views of its first elements, by powers of two. A copy of a column then costs what is in use, and makes no view. */
  private readonly starts: TypedArray[] = [];
  private readonly length: number;

  /** `mostCopiedBytes` is the size up to which a copy pays. */
  constructor(
    private readonly source: Source,
    private readonly overwriting: Overwriting,
    mostCopiedBytes: number,
    scratch: ScratchLayout,
  ) {
    const { array, table } = source;
    const { buffer } = scratch;
    this.type = typeOfElements(array);
    this.length = array.length;
    const isWide = array.BYTES_PER_ELEMENT > this.type.bytes;
    const isInPlace = array.buffer === buffer && !isWide && overwriting === 'never';
    const paysToCopy =
      overwriting === 'never' ? !isInPlace && array.byteLength <= mostCopiedBytes : overwriting === 'inOneRun';
    const copyAt = paysToCopy ? scratch.take(array.length * this.type.bytes) : undefined;
    this.isRemote = !isInPlace && copyAt === undefined;
    this.address = copyAt ?? array.byteOffset;
    this.inScratch =
      copyAt === undefined ? undefined : new (isWide ? Float32Array : typeOf(array))(buffer, copyAt, array.length);
    if (table) for (let power = 0; power < 32; power++) this.starts.push(array.subarray(0, 2 ** power));
  }

  /** Throws if the array's buffer was transferred. */
  requireAttached(owner: string): void {
    const { name, array } = this.source;
    if (array.length < this.length) throw new TypeError(`${owner}: the buffer of "${name}" was detached.`);
  }

  /** Begins a call of many runs, within `depth` others. */
  hold(depth: number): void {
    if (this.overwriting !== 'inManyRuns') return;
    const { array } = this.source;
    this.held[depth] ??= new (typeOf(array))(array.length);
    this.held[depth].set(array);
  }

  /** Makes the next run one of the call that `hold` began at `depth`. */
  resume(depth: number): void {
    if (this.overwriting === 'inManyRuns') this.onHeap = this.held[depth];
  }

  begin(isSimd: boolean): void {
    const { array, table } = this.source;
    const inUse = table ? this.starts[32 - Math.clz32(table.endRow)] : array;
    if (isSimd && this.inScratch) this.inScratch.set(inUse);
    else if (this.overwriting === 'inOneRun') {
      this.onHeap ??= new (typeOf(array))(array.length);
      this.onHeap.set(inUse);
    }
  }

  /** Each kind has an access of its own, because one that sees over four array types is slow. */
  read({ bits, floats, operands, result }: Lanes, n: number): void {
    const array = this.onHeap ?? this.source.array;
    const { kind } = this.type;
    const indices = operands[0];
    if (kind === 'float') for (let i = 0; i < n; i++) floats[result + i] = array[bits[indices + i]];
    else if (kind === 'signed') for (let i = 0; i < n; i++) bits[result + i] = array[bits[indices + i]];
    else for (let i = 0; i < n; i++) bits[result + i] = array[bits[indices + i]];
  }
}
