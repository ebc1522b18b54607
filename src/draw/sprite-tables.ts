import type { Rows } from '../core/index.js';
import { requireKnownOptions } from '../core/options.js';
import { requireRows } from '../core/pool/require-rows.js';
import type { DrawnTable } from './drawn-table.js';
import { type Role, resolveColumns } from './roles.js';
import { SPRITE_ROLES } from './sprite-roles.js';

/** The options for one table. Any others choose its frames. */
interface TableOptions {
  pool: Rows;
  columns: Partial<Record<Role, string>>;
}

/** Either one table, or several. */
type TablesOptions = TableOptions & { pools?: readonly TableOptions[] };

export interface SpriteTables<EngineFrame> {
  /** How errors name the object that draws them. */
  readonly owner: string;
  readonly tables: readonly DrawnTable[];
  /** Table after table. */
  readonly frames: readonly EngineFrame[];
}

function listTables({ pool, columns, pools }: TablesOptions, lookNames: readonly string[]): readonly TableOptions[] {
  if (pools === undefined) return [{ pool, columns }];
  if (pool !== undefined || columns !== undefined) {
    throw new TypeError('PoolSprites takes either pool and columns, or pools. Move them into an entry of pools.');
  }
  if (!Array.isArray(pools) || pools.length === 0) {
    throw new TypeError('PoolSprites: pools must be an array with at least one { pool, columns }.');
  }
  for (const [index, entry] of pools.entries()) {
    requireKnownOptions(`PoolSprites: pools[${index}]`, entry, ['pool', 'columns', ...lookNames]);
  }
  return pools;
}

/**
 * Checks the tables in the options of a `PoolSprites`. `framesOf` gets each table's own look, where it has one, laid
 * over the common `look`. Throws a `TypeError` for a wrong option or column, and `LifetimeError` for a dead table.
 */
export function resolveSpriteTables<Look extends object, EngineFrame>(
  options: TablesOptions,
  look: Look,
  framesOf: (owner: string, look: Look) => EngineFrame[],
): SpriteTables<EngineFrame> {
  const frames: EngineFrame[] = [];
  const tables = listTables(options, Object.keys(look)).map(({ pool: table, columns, ...ownLook }) => {
    requireRows('PoolSprites', table);
    const owner = `PoolSprites of ${table.label}`;
    const arrays = resolveColumns(owner, table, columns ?? {}, SPRITE_ROLES);
    const firstFrame = frames.length;
    const overrides = Object.entries(ownLook).filter(([, value]) => value !== undefined);
    for (const frame of framesOf(owner, { ...look, ...Object.fromEntries(overrides) })) frames.push(frame);
    return { table, arrays, firstFrame, frameCount: frames.length - firstFrame };
  });
  const owner = `PoolSprites of ${tables.map(({ table }) => table.label).join(' and ')}`;
  const unordered = tables.find(({ arrays }) => !arrays.order);
  if (unordered && tables.some(({ arrays }) => arrays.order)) {
    throw new TypeError(`${owner}: ${unordered.table.label} has no columns.order. Give it to every table, or to none.`);
  }
  return { owner, tables, frames };
}

export interface Point {
  x: number;
  y: number;
}

/** A copy of an anchor, which is one number for both axes or a point. Throws a `TypeError` for anything else. */
export function resolveAnchor(owner: string, name: string, anchor: number | Point | undefined): Point | undefined {
  if (anchor === undefined || anchor === null) return undefined;
  const { x, y } = typeof anchor === 'number' ? { x: anchor, y: anchor } : anchor;
  if (Number.isFinite(x) && Number.isFinite(y)) return { x, y };
  throw new TypeError(`${owner}: ${name} must be a number or { x, y }, not ${JSON.stringify(anchor)}.`);
}
