import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { AllocatingFunction, Profile } from '../../src/cli/profile-data.js';
import { createRecording, type Recording, writeRecording } from '../../src/profiler/index.js';
import { createSections, createTrack } from '../../src/profiler/recording.js';
import { emptyFolder } from './command.js';

/** As the HUD downloads it: 100 frames of 16 ms that allocate 1 kB each, but frame 50 takes 64 ms and halves the heap. */
export function hudRecording(name = 'update'): Recording {
  const recording = createRecording(100);
  const { frames } = recording;
  frames.intervalMs.fill(16)[50] = 64;
  frames.heapGrowthBytes.fill(1000);
  frames.heapBytes.fill(2e8).fill(1e8, 50);
  frames.gc[20] = frames.gc[50] = 1;
  for (let frame = 1; frame < 100; frame++)
    frames.startMs[frame] = frames.startMs[frame - 1] + frames.intervalMs[frame - 1];
  const sections = createSections(1);
  sections.endMs[0] = 2;
  const track = createTrack({ kind: 'Pool', name, capacity: 10 }, 100);
  track.used.fill(7);
  return {
    ...recording,
    gcObservable: true,
    sections,
    sectionNames: [name],
    allocators: [track],
    markers: [{ name, atMs: 100 }],
  };
}

/** The same frames as `framemem profile` would write them, with a 40 ms pause and one function that makes all the bytes. */
export function profiledRecording(bytes: number, name = 'spawn', more: Partial<Profile> = {}): Recording {
  const owner = { origin: 'game', packageName: '' } as const;
  const amounts = { heapBytesPerFrame: bytes, bufferBytesPerFrame: 0 };
  const it: AllocatingFunction = {
    ...owner,
    ...amounts,
    name,
    file: `${name}.ts`,
    line: 3,
    allocationLine: 5,
    code: name,
    lines: [{ file: `${name}.ts`, line: 5, code: name, makes: [name], measured: true }],
    boxedBytesPerFrame: 0,
    suspects: [],
    worker: '',
    calledFrom: name,
  };
  const profile: Profile = {
    ...amounts,
    url: `http://localhost/${name}`,
    browser: name,
    graphics: name,
    recordedAt: name,
    loop: '',
    screenshots: [],
    retainedBytesPerSecond: 0,
    leaks: [],
    workers: [],
    delays: [],
    work: [],
    functions: [it],
    callers: [],
    owners: [{ ...owner, bytesPerFrame: bytes }],
    pageErrors: [],
    gaps: [],
    ...more,
  };
  const pause = { kind: 'major', startMs: 810, durationMs: 40, heapBeforeBytes: 9e6, heapAfterBytes: 1e6 } as const;
  return { ...hudRecording(name), gcPauses: [pause], profile };
}

export function saved(recording: Recording | string | Buffer) {
  const path = join(emptyFolder(), 'recording.json');
  writeFileSync(
    path,
    typeof recording === 'string' || Buffer.isBuffer(recording) ? recording : writeRecording(recording),
  );
  return path;
}
