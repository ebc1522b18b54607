export const ORIGINS = ['game', 'package', 'browser'] as const;

/** Stands for a function in the row of the bytes that the timed frames allocated and the later passes did not. */
export const UNTRACED = '(not traced to a function)';

export const WAITING_FOR_GPU = 'Waiting for the GPU';

/** Slower growth than this is what compiling adds to any young page. */
export const LEAK_FROM_BYTES_PER_SECOND = 20_000;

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

export interface AllocatingLine {
  file: string;
  line: number;
  code: string;
  /** Such as "object", "closure" or "boxed number". */
  makes: string[];
  /** False if the function's bytes were measured, but this line is only read from its source. */
  measured: boolean;
}

export interface AllocatingFunction extends SourceFunction {
  /** The name of the worker that ran it, or empty for the main thread. */
  worker: string;
  heapBytesPerFrame: number;
  bufferBytesPerFrame: number;
  /** The part of its heap bytes that is in objects of a boxed number's size. */
  boxedBytesPerFrame: number;
  /** The lines that matter, in the order of the source. */
  lines: AllocatingLine[];
  /** The likeliest of those lines and its text, or 0 and nothing. */
  allocationLine: number;
  code: string;
  /** Functions that V8 inlined into it and that may have made its bytes, if the passes could not tell which. */
  suspects: string[];
  /** The function of the game that leads to most of these allocations, or empty. */
  calledFrom: string;
}

/** A function whose objects pile up. */
export interface Leak extends SourceFunction {
  worker: string;
  bytesPerSecond: number;
}

export interface WorkerTotal {
  name: string;
  /** Included in the profile's totals. */
  bytesPerFrame: number;
  /** NaN if they could not be seen. */
  pauses: number;
  longestPauseMs: number;
}

/** What the trace shows to have held up a spike, other than a collection. */
export interface Delay {
  frame: number;
  /** Such as "Timer" or "Layout". */
  title: string;
  /** The function that ran, with its place, or empty. */
  callback: string;
  evidence: string;
  /** How much longer than usual the work took. 0 if the page was idle. */
  extraMs: number;
}

/** Something that the loop's thread spends time on. */
export interface Work extends Pick<Delay, 'title' | 'callback'> {
  msPerFrame: number;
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
  /** What counts as a frame, such as "a timer". Empty for the main thread's animation frames. */
  loop: string;
  /** JPEG images in base64, from the start and the end of the timed frames. */
  screenshots: string[];
  heapBytesPerFrame: number;
  /** The backing stores of typed arrays and buffers. NaN if they were not counted. */
  bufferBytesPerFrame: number;
  /** The largest, in order. */
  functions: AllocatingFunction[];
  /** The game's functions, each with the bytes that libraries made in its calls, and the lines of those calls. */
  callers: AllocatingFunction[];
  /** Totals over all functions, not only the listed ones. */
  owners: OwnerTotal[];
  workers: WorkerTotal[];
  /** How fast what survives a full collection grows. NaN if it was not measured. */
  retainedBytesPerSecond: number;
  /** The largest, in order. */
  leaks: Leak[];
  delays: Delay[];
  work: Work[];
  /** Uncaught errors, and scripts that did not load. */
  pageErrors: string[];
  /** Why the figures do not cover the whole run or the whole game, with the remedies. No budget passes with one. */
  gaps: string[];
}

export const totalBytes = (it: Pick<Profile, 'heapBytesPerFrame' | 'bufferBytesPerFrame'>): number =>
  it.heapBytesPerFrame + it.bufferBytesPerFrame;

/** A function with its place, as in `step (main.ts:12)`. */
export const labelOf = ({ name, file, line }: SourceFunction): string => `${name} (${file}:${line})`;
