import { SnapshotError } from '../errors.js';
import { Hasher } from '../hash.js';
import type { Keeper } from '../keeper.js';
import type { Layout } from '../layout.js';
import { wordsFor } from '../tape.js';
import {
  CHECKSUM_WORD,
  DIRECTORY_LENGTH_WORD,
  type Directory,
  HEADER_WORDS,
  LENGTH_WORD,
  MAGIC,
  MAX_DIRECTORY_BYTES,
  MAX_FILE_BYTES,
  typeNamed,
  VERSION,
} from './format.js';

function directoryOf({ catalogue, fields }: Layout): Directory {
  const tables = catalogue.parts.map(({ key }, part) => ({
    name: key,
    fields: fields[part].map(({ name, type }): [string, string] => {
      if (typeNamed(type.name)) return [name, type.name];
      throw new SnapshotError(`Bytes cannot hold the ${type.name} "${name}" of ${key}. Use a standard typed array.`);
    }),
  }));
  const { places, builtTo, unnamedLists, builtLists } = catalogue;
  return { tables, places, builtTo, unnamedLists, builtLists };
}

/** Writes the saves of one layout as bytes. It makes their header once, so that writing makes no garbage. */
export class Encoder {
  /** The header and the directory. */
  private readonly head: Int32Array;
  private readonly headBytes: Uint8Array;
  private readonly hasher = new Hasher();
  /** For each part, its fields' lengths. */
  private readonly lengths: number[][];
  private readonly fieldsAt: number;

  /** `at` is the save's first word on the keeper's tape, and the keeper has written nothing after it. */
  constructor(
    private readonly keeper: Keeper,
    readonly layout: Layout,
    at: number,
  ) {
    const directory = new TextEncoder().encode(JSON.stringify(directoryOf(layout)));
    if (directory.length > MAX_DIRECTORY_BYTES) {
      throw new SnapshotError(`The names of the level's tables take more than ${MAX_DIRECTORY_BYTES} bytes.`);
    }
    this.head = new Int32Array(HEADER_WORDS + wordsFor(directory.length));
    this.head.set([MAGIC, VERSION]);
    this.head[DIRECTORY_LENGTH_WORD] = directory.length;
    this.headBytes = new Uint8Array(this.head.buffer);
    this.headBytes.set(directory, 4 * HEADER_WORDS);
    this.lengths = layout.fields.map((fields) => fields.map(() => 0));
    this.fieldsAt = at + layout.headerWords;
  }

  get byteLength(): number {
    return this.headBytes.length + 4 * (this.keeper.end - this.fieldsAt);
  }

  write(target: Uint8Array): void {
    const { head, headBytes, hasher, fieldsAt, byteLength } = this;
    const { tape, end, label } = this.keeper;
    if (!(target instanceof Uint8Array)) throw new TypeError(`${label}: toBytes() writes into a Uint8Array.`);
    if (byteLength > Math.min(target.length, MAX_FILE_BYTES)) {
      const most = Math.min(target.length, MAX_FILE_BYTES);
      throw new RangeError(`${label}: the save takes ${byteLength} bytes, and ${most} fit. See byteLength.`);
    }
    this.requirePortable();
    head[LENGTH_WORD] = byteLength;
    hasher.clear();
    hasher.add(head, DIRECTORY_LENGTH_WORD, head.length, 0);
    hasher.add(tape.words, fieldsAt, end, 1);
    head[CHECKSUM_WORD] = hasher.total[0];
    target.set(headBytes);
    tape.copyOut(4 * fieldsAt, target.buffer, target.byteOffset + headBytes.length, 4 * (end - fieldsAt));
  }

  private requirePortable(): void {
    const { reader } = this.keeper;
    const { fields, catalogue } = this.layout;
    reader.end = this.fieldsAt;
    for (let part = 0; part < fields.length; part++) {
      const lengths = this.lengths[part];
      reader.start(fields[part]);
      for (let index = 0; index < lengths.length; index++) lengths[index] = reader.next();
      catalogue.parts[part].saveable.requirePortable?.(fields[part], lengths);
    }
  }
}
