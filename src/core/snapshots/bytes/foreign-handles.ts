// Each level numbers its rows differently, so a save may hold handles that its own numbering never issued: those that were
// taken as some level was built. Bytes list their ranges, so that `rowOf` never takes them for dead ones.
import { MAX_SMALL_INTEGER } from '../../numbers.js';
import { FIRST_HANDLE, isBetween, START } from '../../pool/handle-sequence.js';
import type { ForeignRange, HandleTable } from '../../pool/handle-table.js';
import type { Part } from '../catalogue.js';
import type { Layout } from '../layout.js';
import type { Reader } from '../reader.js';
import type { HandleRanges, OmittedHandles } from './format.js';

/** Bytes may list any number of ranges, and each one slows `toBytes`. */
const MAX_RANGES = 1024;

const handleTablesOf = (parts: readonly Part[]): [id: string, table: HandleTable][] =>
  parts.flatMap(({ key, saveable }) =>
    (saveable.handleTables?.() ?? []).map((table): [string, HandleTable] => [`${key} ${table.owner}`, table]),
  );

/** For each pool among these parts, the handles that it issued while the level was built. */
export const listBuiltHandles = (parts: readonly Part[]): OmittedHandles[] =>
  handleTablesOf(parts).map(([id, table]) => [id, ...table.built]);

const distinct = (ranges: readonly ForeignRange[]): ForeignRange[] => [
  ...new Map(ranges.map((range) => [range.join(), range])).values(),
];

function addRanges(table: HandleTable, ranges: readonly ForeignRange[]): void {
  if (ranges.length > 0) table.foreign = distinct([...table.foreign, ...ranges]).slice(-MAX_RANGES);
}

/** Tells the level's pools what bytes list. The `left` ones keep their own numbering. */
export function noteForeignHandles(restored: readonly Part[], left: readonly Part[], listed: HandleRanges): void {
  // A range names its numbering, so no other pool heeds it, and a renamed one still does.
  const ranges = listed.foreignHandles.slice(-MAX_RANGES);
  for (const [, table] of handleTablesOf(restored)) addRanges(table, ranges);
  for (const [id, table] of handleTablesOf(left)) {
    const start = table.sequence.words[START];
    const omitted = listed.omittedHandles.filter(([pool, from, to]) => pool === id && from !== start && from !== to);
    addRanges(
      table,
      omitted.map(([, from, to]) => [start, from, to]),
    );
  }
}

/** Finds the foreign ranges of which a save holds a handle. Listing the others too would make the bytes grow with each load. */
export class ForeignHandleSurvey {
  private readonly tables: HandleTable[];
  /** Each table's `foreign`, as it was. */
  private readonly known: (readonly ForeignRange[])[];
  private readonly ranges: ForeignRange[];
  /** By range, 1 if the save holds a handle in it: at the first look, and at the latest. */
  private readonly held: Uint8Array;
  private readonly heldNow: Uint8Array;

  /** The save's fields start at `fieldsAt` of the reader's tape. */
  constructor(
    private readonly layout: Layout,
    private readonly reader: Reader,
    private readonly fieldsAt: number,
  ) {
    this.tables = handleTablesOf([...layout.parts, ...layout.catalogue.excludedParts]).map(([, table]) => table);
    this.known = this.tables.map(({ foreign }) => foreign);
    this.ranges = distinct(this.known.flat());
    this.heldNow = new Uint8Array(this.ranges.length);
    this.scan();
    this.held = this.heldNow.slice();
  }

  /** Whether `list()` is still true of the save that is on the tape now. Makes no garbage. */
  isCurrent(): boolean {
    const { tables, known, held, heldNow } = this;
    for (let at = 0; at < tables.length; at++) if (tables[at].foreign !== known[at]) return false;
    this.scan();
    for (let at = 0; at < held.length; at++) if (held[at] !== heldNow[at]) return false;
    return true;
  }

  list(): HandleRanges {
    const foreignHandles = this.ranges.filter((_, at) => this.held[at]);
    const omittedHandles = handleTablesOf(this.layout.catalogue.excludedParts).flatMap(([id, table]) => {
      const own = foreignHandles.filter(([start]) => start === table.sequence.words[START]);
      return [table.built, ...own.map(([, ...range]) => range)].map((range): OmittedHandles => [id, ...range]);
    });
    return { omittedHandles, foreignHandles };
  }

  /** Any integer may be a handle. One that only looks like one costs a needless entry, and nothing else. */
  private scan(): void {
    const { layout, reader } = this;
    if (this.ranges.length === 0) return;
    this.heldNow.fill(0);
    reader.end = this.fieldsAt;
    for (let part = 0; part < layout.fields.length; part++) {
      const fields = layout.fields[part];
      reader.start(fields);
      for (let index = 0; index < fields.length; index++) {
        const { type, incidental } = fields[index];
        reader.next();
        if (!incidental && type !== Float32Array && type !== Float64Array) this.scanField();
      }
    }
  }

  private scanField(): void {
    const { ranges, heldNow } = this;
    const { words, at, end } = this.reader;
    for (let word = at; word < end; word++) {
      const value = words[word];
      if (value < FIRST_HANDLE || value > MAX_SMALL_INTEGER) continue;
      for (let range = 0; range < ranges.length; range++) {
        if (isBetween(ranges[range][1], value, ranges[range][2])) heldNow[range] = 1;
      }
    }
  }
}
