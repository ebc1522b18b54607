import {
  type AllocatingFunction,
  type OwnerTotal,
  type SourceFunction,
  totalBytes,
  UNTRACED,
} from '../profile-data.js';
import type { Resolver } from '../sources/resolver.js';
import { type Position, type ScriptFunction, scaled, totalWeight, type Weighted } from './stacks.js';

const MAX_LISTED = 100;
/** If a later pass saw less than this share of the timed bytes, it missed their source, and is not scaled up to them. */
const SAME_WORKLOAD = 0.85;

const unnamed = (name: string): SourceFunction => ({ name, file: '', line: 0, origin: 'browser', packageName: '' });
const BROWSER = unnamed('(browser and compiler)');
const UNSEEN = unnamed(UNTRACED);

export interface Allocations {
  /** What the timed frames allocated. */
  bytesPerFrame: number;
  /** Bytes per frame by stack, from a later pass. */
  seen: Weighted[];
}

interface Row extends AllocatingFunction {
  callers: Map<string, number>;
  sites: Map<string, { within: ScriptFunction; site?: Position; weight: number }>;
}

const keyOf = ({ packageName, file, line, name }: SourceFunction): string => `${packageName}:${file}:${line}:${name}`;

function heaviest<Item>(items: Iterable<Item>, weightOf: (item: Item) => number): Item | undefined {
  return [...items].sort((a, b) => weightOf(b) - weightOf(a))[0];
}

function totalsByOwner(functions: AllocatingFunction[]): OwnerTotal[] {
  const owners = new Map<string, OwnerTotal>();
  for (const it of functions) {
    const { origin, packageName } = it;
    const key = `${origin} ${packageName}`;
    owners.set(key, { origin, packageName, bytesPerFrame: totalBytes(it) + (owners.get(key)?.bytesPerFrame ?? 0) });
  }
  return [...owners.values()].sort((a, b) => b.bytesPerFrame - a.bytesPerFrame);
}

/** Shares the timed frames' bytes among the original functions. */
export function listFunctions(
  resolver: Resolver,
  heap: Allocations,
  buffers: Allocations,
): { functions: AllocatingFunction[]; owners: OwnerTotal[] } {
  const rows = new Map<string, Row>();
  const rowOf = (it: SourceFunction): Row => {
    const blank = { heapBytesPerFrame: 0, bufferBytesPerFrame: 0, allocationLine: 0, code: '', calledFrom: '' };
    const row = rows.get(keyOf(it)) ?? { ...it, ...blank, callers: new Map(), sites: new Map() };
    rows.set(keyOf(it), row);
    return row;
  };
  const add = ({ bytesPerFrame, seen }: Allocations, column: 'heapBytesPerFrame' | 'bufferBytesPerFrame'): void => {
    const seenBytes = totalWeight(seen);
    const isSame = seenBytes > SAME_WORKLOAD * bytesPerFrame;
    if (!isSame && bytesPerFrame > 0) rowOf(UNSEEN)[column] += bytesPerFrame - seenBytes;
    for (const { stack, site, weight } of isSame ? scaled(seen, bytesPerFrame / seenBytes) : seen) {
      const within = stack.at(-1);
      const sources = resolver.sourcesOf({ stack, site, weight });
      const row = rowOf(sources.at(-1) ?? BROWSER);
      row[column] += weight;
      if (!within) continue;
      const key = `${site?.line}:${site?.column}`;
      row.sites.set(key, { within, site, weight: weight + (row.sites.get(key)?.weight ?? 0) });
      const caller = sources.findLast((it) => it.origin === 'game' && keyOf(it) !== keyOf(row));
      const label = caller ? `${caller.name} (${caller.file}:${caller.line})` : '';
      row.callers.set(label, weight + (row.callers.get(label) ?? 0));
    }
  };
  add(heap, 'heapBytesPerFrame');
  add(buffers, 'bufferBytesPerFrame');

  const functions = [...rows.values()].map(({ callers, sites, ...row }): AllocatingFunction => {
    const top = heaviest(sites.values(), ({ weight }) => weight);
    const calledFrom = heaviest(callers, ([, weight]) => weight)?.[0] ?? '';
    return { ...row, calledFrom, ...(top && resolver.allocationIn(top.within, top.site)) };
  });
  const listed = functions.filter((it) => totalBytes(it) >= 0.5).sort((a, b) => totalBytes(b) - totalBytes(a));
  return { functions: listed.slice(0, MAX_LISTED), owners: totalsByOwner(listed) };
}
