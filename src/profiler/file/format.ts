import type { GaugeKind } from '../../core/gauge.js';

export const FORMAT_VERSION = 1;
/** A little under the longest string that V8 can hold. */
export const MAX_FILE_BYTES = 500_000_000;
/** Viewers want times above 0, so the file's clock is this far ahead of `performance.now()`. */
export const CLOCK_LEAD_US = 1_000_000;
/** The header is an event, because viewers keep events when they save a trace again and may drop the rest. */
export const HEADER_EVENT = 'framemem';

/** Categories. Readers go by these, so that no name from the page can be taken for one of ours. */
export const FRAME = 'frame';
export const SECTION = 'section';
export const MARKER = 'marker';
export const GC_PAUSE = 'gc-pause';

export interface Header {
  framememVersion: number;
  refreshHz: number;
  gcObservable: boolean;
  /** These counts show whether a file lost events. `gcPauses` is left out if they were not measured. */
  counts: { frames: number; sections: number; markers: number; gcPauses?: number };
  /** Frames refer to an allocator by its `key`. A `capacity` of null is no limit. */
  allocators: { key: string; kind: GaugeKind; name: string; capacity: number | null }[];
  leadInMs: number[];
  notices: string[];
  profile?: unknown;
}

export type RecordingFileProblem = 'truncated' | 'foreign' | 'newer' | 'oversized' | 'malformed';

/** A file is not a recording that this release can read. `problem` says why. */
export class RecordingFileError extends Error {
  override name = 'RecordingFileError';

  constructor(
    readonly problem: RecordingFileProblem,
    message: string,
  ) {
    super(message);
  }
}
