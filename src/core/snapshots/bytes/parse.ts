import { MAX_LISTS } from '../../containers/roster.js';
import { pinned } from '../../pinned.js';
import type { ArrayType, TypedArray } from '../../typed-arrays.js';
import { UNKNOWN_LIST } from '../catalogue.js';
import { SnapshotError } from '../errors.js';
import type { Hasher } from '../hash.js';
import { Reader } from '../reader.js';
import type { SavedArrays } from '../saveable.js';
import { START, Tape, wordsFor } from '../tape.js';
import {
  CHECKSUM_WORD,
  DIRECTORY_LENGTH_WORD,
  type Directory,
  HEADER_WORDS,
  LENGTH_WORD,
  MAGIC,
  MAGIC_WORD,
  MAX_DIRECTORY_BYTES,
  MAX_FILE_BYTES,
  typeNamed,
  VERSION,
  VERSION_WORD,
} from './format.js';
import { upgradeDirectory } from './format-1.js';

/** Bytes whose structure is sound. Their arrays may still hold anything. */
export interface ParsedFile extends Omit<Directory, 'tables'> {
  readonly version: number;
  readonly tables: ReadonlyMap<string, SavedArrays>;
}

const damaged = (cause: string): SnapshotError => new SnapshotError(`The bytes are damaged: ${cause}.`);

const asBytes = /* @__PURE__ */ pinned((source: ArrayBufferView | ArrayBufferLike): Uint8Array => {
  if (source instanceof Uint8Array) return source;
  if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
  if (/^(Shared)?ArrayBuffer$/.test(source?.[Symbol.toStringTag])) return new Uint8Array(source);
  throw new TypeError('fromBytes() takes a Uint8Array or an ArrayBuffer.');
});

/** The bytes may start at any offset, so they have no view of words. */
const wordOf = (bytes: Uint8Array, word: number): number =>
  (bytes[4 * word] | (bytes[4 * word + 1] << 8) | (bytes[4 * word + 2] << 16) | (bytes[4 * word + 3] << 24)) >>> 0;

const requireSoundHeader = /* @__PURE__ */ pinned((bytes: Uint8Array): void => {
  const version = wordOf(bytes, VERSION_WORD);
  const length = wordOf(bytes, LENGTH_WORD);
  if (wordOf(bytes, MAGIC_WORD) !== MAGIC) {
    throw new SnapshotError(`These ${bytes.length} bytes are not a framemem snapshot.`);
  }
  if (bytes.length < 4 * HEADER_WORDS) throw new SnapshotError(`The bytes are cut short, after ${bytes.length}.`);
  if (version > VERSION) {
    throw new SnapshotError(
      `The bytes have format ${version}, and this release reads up to ${VERSION}. Update framemem.`,
    );
  }
  if (version < 1 || length % 4) throw damaged('their header makes no sense');
  if (length > MAX_FILE_BYTES)
    throw new SnapshotError(`A snapshot has at most ${MAX_FILE_BYTES} bytes, not ${length}.`);
  if (bytes.length < length) throw new SnapshotError(`The bytes are cut short: ${bytes.length} of ${length} are here.`);
  if (bytes.length > length) {
    throw new SnapshotError(`The snapshot has ${length} bytes, and ${bytes.length} were given. Pass only its own.`);
  }
});

function parseDirectory(text: string, version: number): Directory {
  let directory: Directory;
  try {
    const written = { foreignHandles: [], ...JSON.parse(text) };
    directory = version === 1 ? upgradeDirectory(written) : written;
  } catch {
    throw damaged('their directory is not JSON');
  }
  const isField = (field: unknown): boolean => Array.isArray(field) && typeof field[0] === 'string';
  const isRange = (range: unknown): boolean =>
    Array.isArray(range) && range.length === 3 && range.every(Number.isInteger);
  const isSound =
    typeof directory.places === 'string' &&
    [directory.rawEndAtBuild, directory.unnamedLists, directory.builtLists].every(Number.isInteger) &&
    directory.unnamedLists <= MAX_LISTS &&
    [directory.emptyLists, directory.omittedHandles].every((list) => Array.isArray(list) && list.every(isField)) &&
    directory.omittedHandles.every(([, from, to]) => Number.isInteger(from) && Number.isInteger(to)) &&
    Array.isArray(directory.foreignHandles) &&
    directory.foreignHandles.every(isRange) &&
    Array.isArray(directory.tables) &&
    directory.tables.every(
      (it) => typeof it?.name === 'string' && Array.isArray(it.fields) && it.fields.every(isField),
    );
  if (!isSound) throw damaged('their directory makes no sense');
  return directory;
}

/** Reads bytes. It keeps its buffer and the last directory, so that a stream of like saves makes little garbage. */
export class Parser {
  /** Its tape has a copy of the bytes, which no other thread can change between their check and their use. */
  readonly reader = new Reader(new Tape(0));
  /** The fields lie between these words of that tape. */
  fieldsAt = 0;
  end = 0;
  private last: { text: Uint8Array; version: number; directory: Directory } | undefined = undefined;

  /** The format of the open bytes. */
  get version(): number {
    return this.reader.words[START + VERSION_WORD];
  }

  /** Takes bytes, with no garbage once warm. Throws `SnapshotError` if they are cut, damaged, foreign, newer or too long. */
  open(source: ArrayBufferView | ArrayBufferLike, hasher: Hasher): void {
    const { reader } = this;
    const bytes = asBytes(source);
    requireSoundHeader(bytes);
    if (bytes.length > reader.tape.capacity) reader.tape = new Tape(Math.min(2 * bytes.length, MAX_FILE_BYTES));
    const { tape, words } = reader;
    tape.bytes.set(bytes, 4 * START);

    const directoryBytes = words[START + DIRECTORY_LENGTH_WORD] >>> 0;
    this.fieldsAt = START + HEADER_WORDS + wordsFor(directoryBytes);
    this.end = START + (bytes.length >> 2);
    if (directoryBytes > MAX_DIRECTORY_BYTES || this.fieldsAt > this.end) throw damaged('their directory is too long');
    hasher.start();
    hasher.add(tape, START + DIRECTORY_LENGTH_WORD, this.fieldsAt, 0);
    hasher.add(tape, this.fieldsAt, this.end, 1);
    if (hasher.total[0] !== words[START + CHECKSUM_WORD]) throw damaged('their checksum is wrong');
  }

  /** The tables of the open bytes, which the next `open` overwrites. Throws `SnapshotError` if they cannot be read. */
  parse(): ParsedFile {
    const { words } = this.reader;
    const { end } = this;
    const text = new Uint8Array(words.buffer, 4 * (START + HEADER_WORDS), words[START + DIRECTORY_LENGTH_WORD]);
    const directory = this.directoryOf(text);
    let at = this.fieldsAt;
    const tables = directory.tables.map(({ name: table, fields }): [string, SavedArrays] => {
      const arrays: SavedArrays = new Map();
      for (const [name, typeName] of fields) {
        const type = typeNamed(typeName);
        const count = words[at++];
        const length = count * (type?.BYTES_PER_ELEMENT ?? Number.NaN);
        if (!type || arrays.has(name) || !(length >= 0 && length <= 4 * (end - at))) {
          throw damaged(`what they hold for ${table} cannot be read`);
        }
        arrays.set(name, this.arrayAt(type, 4 * at, count));
        at += wordsFor(length);
      }
      return [table, arrays];
    });
    if (at !== end) throw damaged('they hold more than their directory lists');
    const keys = tables.map(([key]) => key).filter((key) => key !== UNKNOWN_LIST);
    if (new Set(keys).size < keys.length) throw damaged('their directory makes no sense');
    return { ...directory, version: this.version, tables: new Map(tables) };
  }

  private directoryOf(text: Uint8Array): Directory {
    const { last, version } = this;
    const isSame = last?.text.length === text.length && last.text.every((byte, at) => byte === text[at]);
    if (isSame && last.version === version) return last.directory;
    this.last = { text: text.slice(), version, directory: parseDirectory(new TextDecoder().decode(text), version) };
    return this.last.directory;
  }

  private arrayAt(type: ArrayType, at: number, count: number): TypedArray {
    const size = type.BYTES_PER_ELEMENT;
    const { buffer } = this.reader.tape.bytes;
    return at % size === 0 ? new type(buffer, at, count) : new type(buffer.slice(at, at + count * size), 0, count);
  }
}
