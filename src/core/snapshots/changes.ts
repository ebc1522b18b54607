import { requireKnownOptions } from '../options.js';
import { SnapshotError } from './errors.js';
import { describe, labelOf, type Table } from './tables.js';

/** What a game's updates have changed since the bytes were written. Names that the bytes lack are ignored. */
export interface LoadOptions {
  /** From a name in the bytes to the level's: `{ rocks: 'asteroids', 'ships.hp': 'ships.health' }`. */
  rename?: Readonly<Record<string, string>>;
  /** The tables and columns to leave behind, by their names in the bytes: `['ships.scratch']`. */
  drop?: readonly string[];
}

/** The names by which `rename` and `drop` know a table or its column. The first is the one that errors suggest. */
function idsOf(table: Table, column?: string): string[] {
  const { name, serial } = table;
  const ids = name ? [serial ? `${name} #${serial}` : name, describe(table), name, labelOf(table)] : [describe(table)];
  if (table.world) ids.push(...ids.map((id) => `${table.world}/${id}`));
  return column === undefined ? ids : ids.map((id) => `${id}.${column}`);
}

/** Ends a refusal that no renaming would mend. */
export const lastResort = (table: Table, column?: string): string =>
  `To lose it, give fromBytes() { drop: [${JSON.stringify(idsOf(table, column)[0])}] }.`;

/** Ends a refusal with the options that would mend it. `vacancies` are the names that the level has to spare. */
export function remedy(table: Table, column: string | undefined, vacancies: readonly string[], canDrop = true): string {
  const id = JSON.stringify(idsOf(table, column)[0]);
  const prefix = column === undefined ? '' : `${idsOf(table)[0]}.`;
  const target = JSON.stringify(prefix + (vacancies.length === 1 ? vacancies[0] : 'NEW NAME'));
  const choice = vacancies.length > 1 ? ` The names that are free: ${vacancies.join(', ')}.` : '';
  const drop = canDrop ? `, or { drop: [${id}] } to lose it` : '';
  return `Give fromBytes() { rename: { ${id}: ${target} } } if it has a new name${drop}.${choice}`;
}

/** Ends a refusal of namesakes, which only the game can tell apart. */
export function renameAll(tables: readonly Table[]): string {
  const entries = tables.slice(0, 4).map((table) => `${JSON.stringify(idsOf(table)[0])}: "NEW NAME"`);
  return `Then give fromBytes() { rename: { ${entries.join(', ')} } }, numbered in the order they were made, and drop any that is gone.`;
}

/** The `rename` and `drop` of one load. */
export class Changes {
  private readonly renames: ReadonlyMap<string, string>;
  private readonly dropped: ReadonlySet<string>;
  /** For each name that has been used, the table that it was taken to mean. */
  private readonly meanings = new Map<string, Table>();

  constructor(options: LoadOptions = {}) {
    requireKnownOptions('fromBytes()', options, ['rename', 'drop']);
    const { rename = {}, drop = [] } = options;
    const isName = (name: unknown): boolean => typeof name === 'string';
    const isRecord = Object.prototype.toString.call(rename) === '[object Object]';
    if (!isRecord || !Object.values(rename).every(isName) || !Array.isArray(drop) || !drop.every(isName)) {
      throw new TypeError("fromBytes() takes options such as { rename: { rocks: 'asteroids' }, drop: ['ships.hp'] }.");
    }
    this.renames = new Map(Object.entries(rename));
    this.dropped = new Set(drop);
    const both = drop.find((name) => this.renames.has(name));
    if (both !== undefined) throw new TypeError(`fromBytes() cannot both rename and drop "${both}".`);
  }

  drops(table: Table, column?: string): boolean {
    return this.idAmong(this.dropped, table, column) !== undefined;
  }

  /**
   * The level's name for a saved table, or for its column. `savedNames` and `levelNames` are those of its neighbours.
   * A game may have used the old name again, for something else. Bytes that have both names are newer than the renaming.
   */
  nameOf(
    table: Table,
    column: string | undefined,
    savedNames: readonly string[],
    levelNames: readonly string[],
  ): string {
    const name = column ?? table.name;
    const target = this.targetOf(table, column);
    if (target === undefined) return name;
    // The game may have renamed a store in only one of its worlds.
    if (table.world && levelNames.includes(name) && !levelNames.includes(target)) return name;
    const holder = column === undefined ? { ...table, name: target, serial: 0 } : table;
    const held = column === undefined ? undefined : target;
    const isTaken = savedNames.includes(target) && !this.drops(holder, held) && !this.targetOf(holder, held);
    return isTaken && levelNames.includes(name) ? name : target;
  }

  private targetOf(table: Table, column: string | undefined): string | undefined {
    const id = this.idAmong(this.renames, table, column);
    const target = id === undefined ? undefined : this.renames.get(id);
    if (target === undefined || column === undefined) return target;
    const owners = [...idsOf(table), this.targetOf(table, undefined)];
    const owner = owners.find((it) => target.startsWith(`${it}.`));
    if (owner) return target.slice(owner.length + 1);
    if (!target.includes('.')) return target;
    throw new SnapshotError(`"${id}" cannot be renamed to "${target}": a column cannot move to another table.`);
  }

  private idAmong(names: { has(id: string): boolean }, table: Table, column: string | undefined): string | undefined {
    const id = idsOf(table, column).find((it) => names.has(it));
    if (id === undefined) return undefined;
    const other = this.meanings.get(id) ?? table;
    this.meanings.set(id, table);
    const isOneKind = other.kind === table.kind;
    if (isOneKind && (other.world === table.world || names === this.renames)) return id;
    const [first, second] = [other, table].map((it) => JSON.stringify(idsOf(it, column)[isOneKind ? 4 : 1]));
    throw new SnapshotError(`The bytes hold two things that "${id}" could mean. Write ${first} or ${second}.`);
  }
}
