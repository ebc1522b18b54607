import type { ArenaSaver } from '../arena-saver.js';
import { SnapshotError } from '../errors.js';
import type { Layout } from '../layout.js';
import type { SavedField } from '../saveable.js';
import { isColumn, type Table } from '../tables.js';
import { START, Tape, wordsFor } from '../tape.js';
import { ForeignHandleSurvey } from './foreign-handles.js';
import {
  CHECKSUM_WORD,
  DIRECTORY_LENGTH_WORD,
  type Directory,
  type HandleRanges,
  HEADER_WORDS,
  LENGTH_WORD,
  MAGIC,
  MAX_DIRECTORY_BYTES,
  MAX_FILE_BYTES,
  typeNamed,
  VERSION,
} from './format.js';
import { needsName, twinsByPart } from './twins.js';

function directoryOf({ catalogue, parts, fields, omitted }: Layout, ranges: HandleRanges): Partial<Directory> {
  const typeNameOf = (key: string, { name, type }: SavedField): string => {
    if (typeNamed(type.name)) return type.name;
    const what = isColumn(name) ? `"${name}" of ${key}` : key;
    throw new SnapshotError(`Bytes cannot hold ${what}, a ${type.name}. Use a standard typed array.`);
  };
  const tables = parts.map(({ key }, part) => {
    if (new Set(fields[part].map(({ name }) => name)).size < fields[part].length) {
      throw new SnapshotError(`Bytes cannot hold ${key}: names in brackets are the library's own. Rename its column.`);
    }
    return { name: key, fields: fields[part].map((field): [string, string] => [field.name, typeNameOf(key, field)]) };
  });
  const emptyLists = catalogue.emptyLists().filter(({ key }) => !omitted.has(key));
  const { places, rawEndAtBuild, rawEndAtSnapshot, unnamedLists, builtLists } = catalogue;
  return {
    tables,
    emptyLists: emptyLists.map(({ key, saveable }) => [key, saveable.subject.span.type.name]),
    omittedHandles: ranges.omittedHandles,
    foreignHandles: ranges.foreignHandles.length > 0 ? ranges.foreignHandles : undefined,
    places,
    rawEndAtBuild,
    rawEndAtSnapshot,
    unnamedLists,
    builtLists,
  };
}

/** Writes the saves of one layout as bytes. It makes their header once, so that writing makes no garbage. */
export class Encoder {
  /** The header and the directory. */
  private readonly head: Tape;
  /** For each part, its fields' lengths. */
  private readonly lengths: number[][];
  private readonly twins: (Table | undefined)[];
  private readonly fieldsAt: number;
  private readonly survey: ForeignHandleSurvey;

  /** The saver's tape holds one save. */
  constructor(
    private readonly saver: ArenaSaver,
    private readonly layout: Layout,
  ) {
    this.fieldsAt = START + layout.headerWords;
    this.survey = new ForeignHandleSurvey(layout, saver.reader, this.fieldsAt);
    const ranges = layout.handleRanges ?? this.survey.list();
    const directory = new TextEncoder().encode(JSON.stringify(directoryOf(layout, ranges)));
    if (directory.length > MAX_DIRECTORY_BYTES) {
      throw new SnapshotError(`The names of the level's tables take more than ${MAX_DIRECTORY_BYTES} bytes.`);
    }
    this.head = new Tape(4 * (HEADER_WORDS + wordsFor(directory.length)));
    this.head.words.set([MAGIC, VERSION], START);
    this.head.words[START + DIRECTORY_LENGTH_WORD] = directory.length;
    this.head.bytes.set(directory, 4 * (START + HEADER_WORDS));
    this.lengths = layout.fields.map((fields) => fields.map(() => 0));
    this.twins = twinsByPart(layout);
  }

  get byteLength(): number {
    return this.head.capacity + 4 * (this.saver.end - this.fieldsAt);
  }

  /** Whether its header suits the save that is on the tape now, which has this layout. */
  suits(layout: Layout): boolean {
    return layout === this.layout && (layout.handleRanges !== undefined || this.survey.isCurrent());
  }

  /** Whether the bytes at the start of `tape` have the directory that this would write. */
  hasDirectoryOf(tape: Tape): boolean {
    const { bytes } = this.head;
    for (let at = 4 * (START + DIRECTORY_LENGTH_WORD); at < bytes.length; at++) {
      if (bytes[at] !== tape.bytes[at]) return false;
    }
    return true;
  }

  write(target: Uint8Array): void {
    const { head, fieldsAt, byteLength } = this;
    const { tape, end, label, hasher } = this.saver;
    if (!(target instanceof Uint8Array)) throw new TypeError(`${label}: toBytes() writes into a Uint8Array.`);
    if (byteLength > Math.min(target.length, MAX_FILE_BYTES)) {
      const most = Math.min(target.length, MAX_FILE_BYTES);
      throw new RangeError(`${label}: the save takes ${byteLength} bytes, and ${most} fit. See byteLength.`);
    }
    this.requirePortable();
    hasher.start();
    hasher.add(head, START + DIRECTORY_LENGTH_WORD, head.words.length, 0);
    hasher.add(tape, fieldsAt, end, 1);
    head.words[START + LENGTH_WORD] = byteLength;
    head.words[START + CHECKSUM_WORD] = hasher.total[0];
    head.copyOut(4 * START, target.buffer, target.byteOffset, head.capacity);
    tape.copyOut(4 * fieldsAt, target.buffer, target.byteOffset + head.capacity, 4 * (end - fieldsAt));
  }

  private requirePortable(): void {
    const { reader } = this.saver;
    const { fields, parts } = this.layout;
    reader.end = this.fieldsAt;
    for (let part = 0; part < fields.length; part++) {
      const lengths = this.lengths[part];
      reader.start(fields[part]);
      for (let index = 0; index < lengths.length; index++) lengths[index] = reader.next();
      parts[part].saveable.requirePortable?.(fields[part], lengths);
      const twin = this.twins[part];
      // A game may have many lists for scratch, which need no names while they are empty.
      if (twin && (twin.kind !== 'List' || lengths[1] > 0)) throw needsName(twin);
    }
  }
}
