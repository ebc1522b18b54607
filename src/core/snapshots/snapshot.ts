import type { Arena } from '../arena/arena.js';
import { LifetimeError, OutOfMemoryError } from '../errors.js';
import { Inspectable } from '../inspectable.js';
import { requireKnownOptions } from '../options.js';
import type { TypedArray } from '../typed-arrays.js';
import { ArenaSaver } from './arena-saver.js';
import { acceptsFields } from './bytes/accept.js';
import { adoptFile } from './bytes/adopt.js';
import { Encoder } from './bytes/encoder.js';
import { MAX_FILE_BYTES, VERSION } from './bytes/format.js';
import { Parser } from './bytes/parse.js';
import { Changes, type LoadOptions } from './changes.js';
import type { Layout } from './layout.js';
import type { SavedField } from './saveable.js';
import { START, Tape } from './tape.js';

export interface SnapshotOptions {
  /** Pools, block pools, random generators and worlds that are neither saved nor touched by a restore. */
  exclude?: readonly object[];
  name?: string;
}

/** One array of a save. */
export interface SavedArray {
  readonly key: string;
  readonly field: SavedField;
  readonly values: TypedArray;
}

/** One saved state of everything in an arena. It is kept outside the arena, and costs what is in use there. */
export class Snapshot extends Inspectable {
  private readonly saver: ArenaSaver;
  /** Undefined until the first save. */
  private layout: Layout | undefined = undefined;
  private encoder: Encoder | undefined = undefined;
  private readonly parser = new Parser();

  constructor(arena: Arena, options: SnapshotOptions = {}) {
    super();
    const label = `Snapshot "${options?.name ?? 'snapshot'}"`;
    requireKnownOptions(label, options, ['exclude', 'name']);
    this.saver = new ArenaSaver(label, arena, options.exclude);
  }

  get [Symbol.toStringTag](): string {
    return 'Snapshot';
  }

  /** How many bytes `toBytes` writes for this save. */
  get byteLength(): number {
    return this.currentEncoder().byteLength;
  }

  /** Replaces the save with the arena's present state. It makes no garbage, unless that has outgrown every earlier one. */
  save(): void {
    this.reserve(this.saver.measure());
    this.layout = this.saver.write(START);
  }

  /**
   * Puts the saved state back, and ends whatever was made in the arena since. Row numbers from before it are invalid.
   * Makes no garbage. Throws `LifetimeError`, and changes nothing, if something that lived at the save has ended.
   */
  restore(): void {
    this.saver.restore(this.saved, START);
  }

  /** A whole number below 2^30 that is equal for equal saves, on every machine. Makes no garbage. */
  checksum(): number {
    return this.saver.checksum(this.saved, START);
  }

  /** The save in a format that later releases can read, as a new array. Throws `SnapshotError` if a table needs a name. */
  toBytes(): Uint8Array<ArrayBuffer>;
  /** Writes it to the start of `target` with no garbage, and returns its length. A short one is a `RangeError`. */
  toBytes(target: Uint8Array): number;
  toBytes(target?: Uint8Array): Uint8Array | number {
    const encoder = this.currentEncoder();
    const bytes = target === undefined ? new Uint8Array(encoder.byteLength) : target;
    encoder.write(bytes);
    return target ? encoder.byteLength : bytes;
  }

  /**
   * Replaces the save with one from `toBytes`, for `restore()` to put into this level. That leaves what the bytes do not
   * mention as it stands. Throws `SnapshotError`, and changes nothing, if they are damaged or hold something that has no
   * certain place here. Once warm and without `options`, it makes no garbage for bytes from a level that is built like
   * this one, unless that has a world or a block pool.
   */
  fromBytes(bytes: ArrayBufferView | ArrayBufferLike, options?: LoadOptions): void {
    const { saver, parser, layout } = this;
    parser.open(bytes, saver.hasher);
    if (layout && options === undefined && this.takesAsItIs(layout)) {
      this.reserve(layout.headerWords + parser.end - parser.fieldsAt);
      saver.copy(layout, START, parser.reader.tape, parser.fieldsAt, parser.end);
      return;
    }
    const loaded = adoptFile(parser.parse(), saver, new Changes(options));
    this.reserve(saver.measure(loaded));
    this.layout = saver.write(START, loaded);
  }

  /** @internal Every array of the save, as a copy. */
  arrays(): SavedArray[] {
    const { reader } = this.saver;
    const { parts, fields, headerWords } = this.saved;
    reader.end = START + headerWords;
    return parts.flatMap(({ key }, part) => {
      reader.start(fields[part]);
      return fields[part].map((field) => ({ key, field, values: reader.nextArray() }));
    });
  }

  protected summarize(): object {
    return { of: this.saver.arena.label, holds: this.layout?.parts.slice(1).map(({ key }) => key) ?? 'nothing yet' };
  }

  /** Whether the open bytes are a save that this level could have written now, so that no name needs matching. */
  private takesAsItIs(layout: Layout): boolean {
    const { saver, parser } = this;
    return (
      parser.version === VERSION &&
      layout.describes(saver.currentCatalogue()) &&
      acceptsFields(layout, parser) &&
      this.currentEncoder().hasDirectoryOf(parser.reader.tape)
    );
  }

  private get saved(): Layout {
    if (this.layout) return this.layout;
    throw new LifetimeError(`${this.saver.label} holds nothing yet. Call save() or fromBytes() first.`);
  }

  private currentEncoder(): Encoder {
    if (!this.encoder?.suits(this.saved)) this.encoder = new Encoder(this.saver, this.saved);
    return this.encoder;
  }

  private reserve(words: number): void {
    const { saver } = this;
    if (4 * words <= saver.tape.capacity) return;
    if (4 * words > MAX_FILE_BYTES) {
      throw new OutOfMemoryError(`${saver.label} holds at most ${MAX_FILE_BYTES} bytes. Exclude the largest pools.`);
    }
    // Room to grow costs nothing until it is touched.
    saver.tape = new Tape(Math.min(8 * words, MAX_FILE_BYTES));
  }
}
