import { Session } from 'node:inspector';
import { getHeapSpaceStatistics } from 'node:v8';
import { ask } from './ask.js';

/**
 * Node 20 counts the old space's allocation buffer, of up to 250 kB, as used from its first object on. So one small
 * object can read as a whole page, and thousands as nothing. Node 24 counts exactly.
 */
export const OLD_SPACE_NEEDS_TRIMMING = Number.parseInt(process.versions.node, 10) < 24;

const oldSpaceBytes = (): number =>
  getHeapSpaceStatistics().find(({ space_name }) => space_name === 'old_space')?.space_used_size ?? 0;

/** V8 has one heap sampler, which `node --heap-prof` or a debugger may be using. */
function samplerIsTaken(session: Session): boolean {
  let isTaken = false;
  session.post('HeapProfiler.getSamplingProfile', (error) => {
    isTaken = !error;
  });
  return isTaken;
}

/** Makes V8 give back the rest of that buffer, as it does for a heap sampler, and returns the bytes then in use. */
export function trimOldSpace(): number {
  const session = new Session();
  session.connect();
  try {
    if (!samplerIsTaken(session)) ask(session, 'HeapProfiler.startSampling', { samplingInterval: 1 });
    return oldSpaceBytes();
  } finally {
    // This stops a sampler that the session started.
    session.disconnect();
  }
}
