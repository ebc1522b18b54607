import { groupBy, largestFirst, sumOf } from '../lists.js';
import {
  type AllocatingFunction,
  type AllocatingLine,
  labelOf,
  type OwnerTotal,
  type SourceFunction,
  totalBytes,
} from '../profile-data.js';
import { totalWeight } from '../stacks.js';

const MAX_LISTED = 100;
/** A line or a suspect with a smaller share of its function's bytes is left out. */
const LEAST_SHARE = 0.03;

/** Some of a function's bytes per frame, and what is known of where they come from. */
export interface Share {
  source: SourceFunction;
  worker: string;
  column: 'heapBytesPerFrame' | 'bufferBytesPerFrame';
  weight: number;
  isBoxed?: boolean;
  line?: AllocatingLine;
  caller?: SourceFunction;
  suspects?: SourceFunction[];
}

/** Stands for bytes that are in no function of the page. */
export const unnamed = (name: string): SourceFunction => ({
  name,
  file: '',
  line: 0,
  origin: 'browser',
  packageName: '',
});

export const sourceKey = ({ packageName, file, line, name }: SourceFunction): string =>
  `${packageName}:${file}:${line}:${name}`;

/** Groups shares by a key, the heaviest first. */
const ranked = (shares: Share[], keyOf: (share: Share) => string): [string, Share[]][] =>
  largestFirst(groupBy(shares, keyOf), ([, group]) => totalWeight(group));

/** The likeliest first. */
function linesOf(shares: Share[]): AllocatingLine[] {
  const placed = shares.filter(({ line }) => line);
  return ranked(placed, ({ line }) => `${line?.file}:${line?.line}`).flatMap(([, group]) => {
    const lines = largestFirst(group, ({ weight }) => weight).flatMap(({ line }) => line ?? []);
    const makes = [...new Set(lines.flatMap((it) => it.makes))];
    return { ...lines[0], makes, measured: lines.some((it) => it.measured) };
  });
}

function functionOf(shares: Share[]): AllocatingFunction {
  const [{ source, worker }] = shares;
  const bytesIn = (column: Share['column']): number => totalWeight(shares.filter((it) => it.column === column));
  const [heapBytesPerFrame, bufferBytesPerFrame] = [bytesIn('heapBytesPerFrame'), bytesIn('bufferBytesPerFrame')];
  // A function whose bytes are nearly all in one column has no lines worth showing in the other.
  const lines = linesOf(
    shares.filter(
      ({ column }) =>
        (column === 'heapBytesPerFrame' ? heapBytesPerFrame : bufferBytesPerFrame) >=
        LEAST_SHARE * (heapBytesPerFrame + bufferBytesPerFrame),
    ),
  );
  const doubtful = shares.filter(({ suspects }) => suspects?.length);
  const suspects = totalWeight(doubtful) > totalWeight(shares) / 4 ? doubtful.flatMap((it) => it.suspects ?? []) : [];
  return {
    ...source,
    worker,
    heapBytesPerFrame,
    bufferBytesPerFrame,
    boxedBytesPerFrame: totalWeight(shares.filter(({ isBoxed }) => isBoxed)),
    lines: lines.toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
    allocationLine: lines[0]?.line ?? 0,
    code: lines[0]?.code ?? '',
    suspects: [...new Set(suspects.map(labelOf))].filter((label) => label !== labelOf(source)),
    calledFrom: ranked(shares, ({ caller }) => (caller ? labelOf(caller) : ''))[0][0],
  };
}

/** Adds up the shares by function and by owner, the largest first. */
export function tabulate(shares: Share[]): { functions: AllocatingFunction[]; owners: OwnerTotal[] } {
  const all = ranked(shares, ({ source, worker }) => `${worker}:${sourceKey(source)}`).map(([, group]) =>
    functionOf(group),
  );
  const listed = all.filter((it) => totalBytes(it) >= 0.5);
  const owners = [...groupBy(listed, ({ origin, packageName }) => `${origin} ${packageName}`).values()].map(
    (group) => ({
      origin: group[0].origin,
      packageName: group[0].packageName,
      bytesPerFrame: sumOf(group, totalBytes),
    }),
  );
  return { functions: listed.slice(0, MAX_LISTED), owners: largestFirst(owners, (it) => it.bytesPerFrame) };
}
