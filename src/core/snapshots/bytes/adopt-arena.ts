import type { Arena } from '../../arena/arena.js';
import { POISON, POISON_F64 } from '../../checked/poison.js';
import type { Catalogue } from '../catalogue.js';
import { impossibleState, layoutChanged, SnapshotError } from '../errors.js';
import { ALLOCATION_WORDS, ArenaMap } from '../parts/arena-map.js';
import { ARENA_FIELDS } from '../parts/arena-part.js';
import type { SavedArrays, TakeRoom } from '../saveable.js';
import type { ParsedFile } from './parse.js';

export interface AdoptedArena {
  readonly arrays: SavedArrays;
  readonly takeRoom?: TakeRoom;
}

type Range = readonly [from: number, to: number];

const pairs = (values: readonly number[], count: number): Range[] =>
  Array.from({ length: count / 2 }, (_, pair) => [values[2 * pair], values[2 * pair + 1]]);

const covers = (ranges: readonly Range[], [from, to]: Range): boolean => ranges.some(([a, b]) => a <= from && to <= b);

/** The arrays that describe the arena as it is. */
function presentArrays(arena: Arena, map: ArenaMap): SavedArrays {
  const bytes = new Uint8Array(map.rawBytes);
  let done = 0;
  for (const [offset, length] of pairs(map.runs, map.runCount)) {
    bytes.set(arena.u8.subarray(offset, offset + length), done);
    done += length;
  }
  const arrays = [
    Int32Array.of(map.end, arena.internals.handleTables),
    Int32Array.from(map.claimed.slice(0, map.claimedCount)),
    Int32Array.from(map.allocations.slice(0, map.allocationCount)),
    bytes,
  ];
  return new Map(ARENA_FIELDS.map(({ name }, index) => [name, arrays[index]]));
}

/** Whether checked mode's saved allocations are the present ones up to `builtEnd`, and follow each other after it. */
function areAllocationsSound({ allocations, end }: ArenaMap, present: ArenaMap, builtEnd: number): boolean {
  let at = 0;
  for (; at < present.allocationCount && present.allocations[at - (at % ALLOCATION_WORDS)] < builtEnd; at++) {
    if (allocations[at] !== present.allocations[at]) return false;
  }
  for (let free = builtEnd; at < allocations.length; at += ALLOCATION_WORDS) {
    const [position, bytes, pattern] = allocations.slice(at, at + ALLOCATION_WORDS);
    if (!(position >= free && bytes >= 0 && position + bytes <= end)) return false;
    if (pattern !== POISON && pattern !== POISON_F64) return false;
    free = position + bytes;
  }
  return true;
}

/**
 * Decides what lies where after a restore. In a level that is laid out as the saved one was, everything goes back to its
 * offset. Any other keeps its own layout and its own raw allocations, which is possible only if the bytes hold none.
 */
export function adoptArena(saved: SavedArrays, file: ParsedFile, arena: Arena, catalogue: Catalogue): AdoptedArena {
  const [state, claimed, allocations, bytes] = ARENA_FIELDS.map(({ name }) => saved.get(name) ?? new Int32Array(0));
  const present = new ArenaMap(arena).survey();
  const owned = catalogue.lifetimes.filter(({ from, to }) => from < to).map(({ from, to }): Range => [from, to]);
  const keepOwnLayout = (refusal = layoutChanged('raw allocations')): AdoptedArena => {
    if (bytes.length > 0) throw refusal;
    return { arrays: new Map([...saved, ...presentArrays(arena, present)]) };
  };
  if (file.places !== catalogue.places) return keepOwnLayout();

  const map = new ArenaMap(arena);
  map.end = state[0];
  map.claimed = [...claimed];
  map.claimedCount = claimed.length;
  map.allocations = [...allocations];
  map.allocationCount = allocations.length;
  const isAscending = [...claimed, map.end].every((edge, index) => edge >= (claimed[index - 1] ?? 0));
  if (state.length !== 2 || claimed.length % 2 || !isAscending) throw impossibleState(arena.label);
  const ranges = pairs(map.claimed, map.claimedCount);
  if (!owned.every((range) => covers(ranges, range))) throw impossibleState(arena.label);
  if (map.end > arena.capacity) {
    const cause = `${arena.label} holds ${arena.capacity} bytes, and the saved one used ${map.end}. Raise its size.`;
    return keepOwnLayout(new SnapshotError(cause));
  }
  const builtEnd = owned.at(-1)?.[1] ?? 0;
  if (arena.checked ? !areAllocationsSound(map, present, builtEnd) : allocations.length > 0) return keepOwnLayout();
  map.findRuns();
  if (map.rawBytes !== bytes.length) throw impossibleState(arena.label);
  // Allocations after the last pool are either part of the level, and then must match, or were made while playing.
  const isBuiltAlike =
    [map.rawEnd(), file.rawEndAtBuild, file.rawEndAtSnapshot].includes(present.rawEnd()) ||
    file.rawEndAtSnapshot === catalogue.rawEndAtSnapshot;
  if (!isBuiltAlike) return keepOwnLayout();

  const takeRoom: TakeRoom = (offset, length) => {
    const from = arena.internals.positionOf(offset);
    const to = from + length;
    const isAllocation = (value: number, at: number): boolean =>
      at % ALLOCATION_WORDS === 0 && value === from && allocations[at + 1] === length;
    const isFree = covers(ranges, [from, to]) && !owned.some(([a, b]) => a < to && from < b);
    if (!isFree || (arena.checked && !allocations.some(isAllocation))) return false;
    owned.push([from, to]);
    return true;
  };
  return { arrays: saved, takeRoom };
}
