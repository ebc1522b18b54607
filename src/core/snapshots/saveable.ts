import type { HandleTable } from '../pool/handle-table.js';
import type { ArrayType, TypedArray } from '../typed-arrays.js';
import type { Changes } from './changes.js';
import type { Table } from './tables.js';

/** One named array of a save, such as a column. Its length may differ from save to save. */
export interface SavedField {
  /** Unique within its owner. Bytes are matched by it, and checksums include it unless the array is empty. */
  readonly name: string;
  readonly type: ArrayType;
  /** How a report names the table that the array belongs to, if that is not its owner. */
  readonly table?: string;
  /** Left out of checksums and comparisons, because it may differ between games that play alike. */
  readonly incidental?: boolean;
}

/** Takes one array for each field, in order. No call makes garbage once warm. */
export interface FieldWriter {
  /** True in the first of a save's two passes, which needs no values, and only lengths that are not too small. */
  readonly measuring: boolean;
  /** Saves the first `count` elements. */
  copy(source: TypedArray, count: number): void;
  /** Starts a field of 32-bit integers, and returns where in `words` to write at most `most` of them. */
  open(most: number): number;
  /** Ends that field just before `words[end]`. */
  close(end: number): void;
  /** Read it after `open`, which may replace it. */
  readonly words: Int32Array;
}

/** Gives the arrays back, in order. No call makes garbage once warm. */
export interface FieldReader {
  /** The owner's `fields` as they were at the save. */
  readonly fields: readonly SavedField[];
  /** Moves on to the next field, and returns its length. */
  next(): number;
  /** Copies that field to the start of `target`, which is of its type and long enough. */
  copyTo(target: TypedArray): void;
  /** Where in `words` that field starts. */
  readonly at: number;
  readonly words: Int32Array;
}

/** Arrays by the names of their fields. */
export type SavedArrays = Map<string, TypedArray>;

/** Whether `bytes` at `offset` are free for a list to take. It then holds them. */
export type TakeRoom = (offset: number, bytes: number) => boolean;

/** What a part may need to know of the file that it takes its arrays from. */
export interface Load {
  /** The part, as the file names it. */
  readonly table: Table;
  readonly changes: Changes;
  /** The file's format. */
  readonly version: number;
  /** Undefined if the arena keeps its own layout, in which the saved lists have no place. */
  readonly takeRoom: TakeRoom | undefined;
}

/** What a snapshot needs from a thing that keeps state in an arena. It finds it as the `content` of a lifetime. */
export interface Saveable {
  /** What users name in `exclude`. */
  readonly subject: object;
  /** Replaced and never edited, because saves keep it. It is read after `save`. */
  readonly fields: readonly SavedField[];
  /** Runs twice for each save, first to measure it. Equal states must give equal arrays, however they were reached. */
  save(writer: FieldWriter): void;
  /** Throws if a restore is not possible now. Changes nothing. */
  requireRestorable?(): void;
  /** Called once the restore is certain, before the things that are newer than the save end. */
  beforeRestore?(): void;
  /** Must not throw, and runs no code of the user's. */
  restore(reader: FieldReader): void;
  /** Throws unless a save with these fields and lengths means the same in another process. */
  requirePortable?(fields: readonly SavedField[], lengths: readonly number[]): void;
  /** The tables inside it, such as a world's stores, in a save with these fields. */
  tablesIn?(fields: readonly SavedField[]): Table[];
  /** Those of the pool, or of the pools inside it. */
  handleTables?(): HandleTable[];
  /**
   * Turns arrays from a file, which may hold anything, into ones that `restore` can trust. A field that the file lacks
   * is missing from `saved`. Throws for content that is not a possible state, or does not fit, and changes nothing that
   * the game can see. The snapshot then reads `fields`, saves an empty array for each that the result lacks, and
   * refuses a result that has a wrong type or a name that is no field's.
   */
  adopt(saved: SavedArrays, load: Load): SavedArrays;
}
