// Turns what format 1 wrote into format 2. docs/snapshot-format.md lists the differences.
import { CYCLE, EPOCH, FIRST_HANDLE, isComing, skipOrder } from '../../pool/handle-sequence.js';
import { HANDLE_FIELDS } from '../parts/handle-fields.js';
import { isHandle } from '../parts/soundness.js';
import type { SavedArrays } from '../saveable.js';
import type { Directory, OmittedHandles } from './format.js';

const OLD_HANDLE_FIELDS = ['(handle)', '(handle cursor)', '(first handle)', '(retired handle)'];

/** A guess on the generous side at how far a cursor had come, which format 1 did not keep. */
const ASSUMED_ISSUES = 1 << 22;

export function upgradeDirectory(old: Directory & { builtTo: number; madeTo: number }): Directory {
  return { ...old, rawEndAtBuild: old.builtTo, rawEndAtSnapshot: old.madeTo, emptyLists: [], omittedHandles: [] };
}

const before = (handle: number, steps: number): number =>
  FIRST_HANDLE + ((handle - FIRST_HANDLE - steps + CYCLE) % CYCLE);

/** Format 1 did not list the handles of a pool that it left out. A level that was built alike had them half a cycle away. */
export const formerRange = ([pool, from, to]: OmittedHandles): OmittedHandles => [
  pool,
  before(from, CYCLE / 2),
  before(to, CYCLE / 2),
];

/**
 * Replaces the handle fields of a table of `rowCount` rows. `nameOf` tells what one is called in `arrays`.
 * A row used to have a handle only once a game had asked for it. The others get values from far behind the cursor.
 */
export function upgradeHandles(arrays: SavedArrays, rowCount: number, nameOf = (field: string): string => field): void {
  const [asked, [lastIssued], [first], retired] = OLD_HANDLE_FIELDS.map((field) => {
    const values = Int32Array.from(arrays.get(nameOf(field)) ?? []);
    arrays.delete(nameOf(field));
    return values;
  });
  const cursor = lastIssued ?? first;
  const handles = new Int32Array(Math.max(rowCount, asked.length));
  handles.set(asked);
  const taken = new Set([...asked, ...retired]);
  let spare = before(cursor, EPOCH);
  for (let row = 0; row < rowCount && cursor >= FIRST_HANDLE; row++) {
    while (handles[row] === 0) {
      spare = before(spare, 1);
      if (isHandle(spare) && !taken.has(spare)) handles[row] = spare;
    }
  }
  const skipped = [...taken].filter((handle) => handle !== 0 && isComing(cursor, handle));
  const start = lastIssued === undefined ? first : before(cursor, ASSUMED_ISSUES);
  const upgraded = [handles, Int32Array.of(cursor, start), Int32Array.from(skipOrder(cursor, skipped))];
  for (const [index, { name }] of HANDLE_FIELDS.entries()) arrays.set(nameOf(name), upgraded[index]);
}
