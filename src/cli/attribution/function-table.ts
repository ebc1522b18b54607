import { groupBy, largestFirst, sumOf } from '../lists.js';
import {
  type AllocatingFunction,
  type AllocatingLine,
  labelOf,
  type Profile,
  type SourceFunction,
  totalBytes,
} from '../profile-data.js';
import { totalWeight } from '../stacks.js';

const MAX_LISTED = 100;
const LEAST_SHARE = 0.03;
const NEARLY_ALL = 0.75;
const COLUMNS = ['heapBytesPerFrame', 'bufferBytesPerFrame'] as const;

/** Some of a function's bytes per frame, and what is known of where they come from. */
export interface Share {
  source: SourceFunction;
  worker: string;
  column: (typeof COLUMNS)[number];
  weight: number;
  isBoxed?: boolean;
  line?: AllocatingLine;
  caller?: SourceFunction;
  /** For a library's bytes, the lines of the caller that can have led to them. */
  callLines?: AllocatingLine[];
  suspects?: SourceFunction[];
}

/** Stands for bytes that are in no function of the page. */
export function unnamed(name: string): SourceFunction {
  return { name, file: '', line: 0, origin: 'browser', packageName: '' };
}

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

function callerOf(shares: Share[]): string {
  const [[label, its]] = ranked(shares, ({ caller }) => (caller ? labelOf(caller) : ''));
  return label && totalWeight(its) < NEARLY_ALL * totalWeight(shares) ? `${label}, among others` : label;
}

function functionOf(shares: Share[]): AllocatingFunction {
  const [{ source, worker }] = shares;
  const bytesIn = (column: Share['column']): number => totalWeight(shares.filter((it) => it.column === column));
  // A function whose bytes are nearly all in one column has no lines worth showing in the other.
  const minor = COLUMNS.find((column) => bytesIn(column) < LEAST_SHARE * totalWeight(shares));
  const lines = linesOf(shares.filter(({ column }) => column !== minor));
  const doubtful = shares.filter(({ suspects }) => suspects?.length);
  const suspects = totalWeight(doubtful) > totalWeight(shares) / 4 ? doubtful.flatMap((it) => it.suspects ?? []) : [];
  return {
    ...source,
    worker,
    heapBytesPerFrame: bytesIn('heapBytesPerFrame'),
    bufferBytesPerFrame: bytesIn('bufferBytesPerFrame'),
    boxedBytesPerFrame: totalWeight(shares.filter(({ isBoxed }) => isBoxed)),
    lines: lines.toSorted((a, b) => a.file.localeCompare(b.file) || a.line - b.line),
    allocationLine: lines[0]?.line ?? 0,
    code: lines[0]?.code ?? '',
    suspects: [...new Set(suspects.map(labelOf))].filter((label) => label !== labelOf(source)),
    calledFrom: callerOf(shares),
  };
}

/** The calls that are known would take the blame for the rest, so they are listed only if they lead to most bytes. */
function callingFunctionOf(shares: Share[]): AllocatingFunction {
  const isPlaced = totalWeight(shares.filter(({ line }) => line)) > totalWeight(shares) / 2;
  return functionOf(isPlaced ? shares : shares.map((it) => ({ ...it, line: undefined })));
}

const functionsOf = (shares: Share[], describe = functionOf): AllocatingFunction[] =>
  ranked(shares, ({ source, worker }) => `${worker}:${sourceKey(source)}`)
    .map(([, group]) => describe(group))
    .filter((it) => totalBytes(it) >= 0.5);

/** A library's bytes as those of the game's function that called it. */
function asCallers({ source, caller, callLines = [], worker, column, weight }: Share): Share[] {
  if (source.origin !== 'package' || !caller) return [];
  const lines = callLines.length > 0 ? callLines : [undefined];
  return lines.map((line) => ({ source: caller, worker, column, line, weight: weight / lines.length }));
}

/** Adds up the shares by function, by the caller of a library and by owner, the largest first. */
export function tabulate(shares: Share[]): Pick<Profile, 'functions' | 'callers' | 'owners'> {
  const listed = functionsOf(shares);
  const callers = functionsOf(shares.flatMap(asCallers), callingFunctionOf).slice(0, MAX_LISTED);
  const owners = [...groupBy(listed, ({ origin, packageName }) => `${origin} ${packageName}`).values()].map((group) => {
    const [{ origin, packageName }] = group;
    return { origin, packageName, bytesPerFrame: sumOf(group, totalBytes) };
  });
  return { functions: listed.slice(0, MAX_LISTED), callers, owners: largestFirst(owners, (it) => it.bytesPerFrame) };
}
