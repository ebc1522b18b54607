import type { ForeignRange } from '../../pool/handle-table.js';
import type { ArrayType } from '../../typed-arrays.js';

// docs/snapshot-format.md describes these. What a release has written must open in every later one.

/** "FMSN", as a little-endian word. */
export const MAGIC = 0x4e534d46;
export const VERSION = 2;

// The header's words.
export const MAGIC_WORD = 0;
export const VERSION_WORD = 1;
export const LENGTH_WORD = 2;
export const CHECKSUM_WORD = 3;
export const DIRECTORY_LENGTH_WORD = 4;
export const HEADER_WORDS = 5;

export const MAX_FILE_BYTES = 2 ** 30;
export const MAX_DIRECTORY_BYTES = 4 << 20;

/** A pool that a save leaves out, and where its handles' cursor stood before and after the level was built. */
export type OmittedHandles = [pool: string, from: number, to: number];

/** The handles that bytes may hold, and whose rows they cannot give. */
export interface HandleRanges {
  omittedHandles: OmittedHandles[];
  foreignHandles: ForeignRange[];
}

/** Says what the fields after it are. */
export interface Directory extends HandleRanges {
  tables: { name: string; fields: [name: string, type: string][] }[];
  /** The lists that had no memory, and so are not among the tables. */
  emptyLists: [name: string, type: string][];
  /** A catalogue's `places`. */
  places: string;
  /** Where the game's own allocations ended when the level was built, and when the snapshot was made. */
  rawEndAtBuild: number;
  rawEndAtSnapshot: number;
  /** How many lists without a name the level had, and how many of them when it was built. */
  unnamedLists: number;
  builtLists: number;
}

const TYPES: readonly ArrayType[] = [
  Int8Array,
  Uint8Array,
  Uint8ClampedArray,
  Int16Array,
  Uint16Array,
  Int32Array,
  Uint32Array,
  Float32Array,
  Float64Array,
];

export const typeNamed = (name: unknown): ArrayType | undefined => TYPES.find((type) => type.name === name);
