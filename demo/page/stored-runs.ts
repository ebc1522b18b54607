import { readJson, storedKeys } from './storage.js';

/** Each run has a key of its own that starts like this, so that no tab overwrites another's. 0.2.0 used just this. */
export const RUN_KEY = 'framemem-demo-saved-run';

/** What the browser keeps, as JSON. Later releases must go on reading it. */
export interface StoredRun {
  /** A snapshot's bytes, in base64. They have a version and a checksum of their own. */
  snapshot?: string;
  rewindCharge?: number;
  /** It counts as a high score, unless a rewind takes it back. */
  score?: number;
  /** True if only the score is left. */
  isOver?: boolean;
  savedAt?: number;
}

/** The newest first. One that cannot be read has nothing but its key. */
export const storedRuns = (): (StoredRun & { key: string })[] =>
  storedKeys()
    .filter((key) => key.startsWith(RUN_KEY))
    .map((key) => ({ ...(readJson(key) as StoredRun), key }))
    .sort((a, b) => (b.savedAt ?? 0) - (a.savedAt ?? 0));
