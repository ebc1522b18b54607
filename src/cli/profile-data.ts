import { Fields } from '../profiler/file/fields.js';

const ORIGINS = ['game', 'package', 'browser'] as const;

/** Stands for a function in the row of the bytes that the timed frames allocated and the later passes did not. */
export const UNTRACED = '(not traced to a function)';

/** Whose code a function is. */
export interface Owner {
  origin: (typeof ORIGINS)[number];
  /** The package's name, or empty. */
  packageName: string;
}

/** A function in its original source. Lines count from 1, and are 0 if unknown. */
export interface SourceFunction extends Owner {
  name: string;
  file: string;
  /** Where the function begins. */
  line: number;
}

export interface AllocatingFunction extends SourceFunction {
  heapBytesPerFrame: number;
  bufferBytesPerFrame: number;
  /** The line in it that allocates most. */
  allocationLine: number;
  /** That line's text, or the function's first line, or empty. */
  code: string;
  /** The function of the game that leads to most of these allocations, or empty. */
  calledFrom: string;
}

export interface OwnerTotal extends Owner {
  bytesPerFrame: number;
}

/** What `framemem profile` keeps in `Recording.profile`. */
export interface Profile {
  url: string;
  browser: string;
  graphics: string;
  recordedAt: string;
  heapBytesPerFrame: number;
  /** The backing stores of typed arrays and buffers. NaN if the run ended before they were counted. */
  bufferBytesPerFrame: number;
  /** The largest, in order. */
  functions: AllocatingFunction[];
  /** Totals over all functions, not only the listed ones. */
  owners: OwnerTotal[];
  /** Uncaught errors, and scripts that did not load. */
  pageErrors: string[];
  /** Why the figures do not cover the whole run or the whole game, with the remedies. No budget passes with one. */
  gaps: string[];
}

export const totalBytes = (it: Pick<Profile, 'heapBytesPerFrame' | 'bufferBytesPerFrame'>): number =>
  it.heapBytesPerFrame + it.bufferBytesPerFrame;

const readOwner = (fields: Fields): Owner => ({
  origin: fields.oneOf('origin', ORIGINS),
  packageName: fields.text('packageName'),
});

const readFunction = (fields: Fields): AllocatingFunction => ({
  ...readOwner(fields),
  name: fields.text('name'),
  file: fields.text('file'),
  line: fields.count('line'),
  heapBytesPerFrame: fields.amount('heapBytesPerFrame'),
  bufferBytesPerFrame: fields.amount('bufferBytesPerFrame'),
  allocationLine: fields.count('allocationLine'),
  code: fields.text('code'),
  calledFrom: fields.text('calledFrom'),
});

/** Throws a `RecordingFileError` that names the field if `json` is not a profile. */
export function readProfile(json: unknown): Profile {
  const fields = new Fields(json, 'the profile');
  const rows = (key: string): Fields[] =>
    fields.list(key).map((row, index) => new Fields(row, `row ${index + 1} of the profile's ${key}`));
  const sentences = (key: string): string[] =>
    fields.list(key).map((it) => (typeof it === 'string' ? it : fields.refuse(key, 'a list of texts')));
  return {
    url: fields.text('url'),
    browser: fields.text('browser'),
    graphics: fields.text('graphics'),
    recordedAt: fields.text('recordedAt'),
    heapBytesPerFrame: fields.amount('heapBytesPerFrame'),
    // NaN is written to a file as null, which reads as absent.
    bufferBytesPerFrame: Number.isNaN(fields.raw('bufferBytesPerFrame'))
      ? Number.NaN
      : fields.amount('bufferBytesPerFrame', Number.NaN),
    functions: rows('functions').map(readFunction),
    owners: rows('owners').map((row) => ({ ...readOwner(row), bytesPerFrame: row.amount('bytesPerFrame') })),
    pageErrors: sentences('pageErrors'),
    gaps: sentences('gaps'),
  };
}
