import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { FrameMemory, Pool } from 'framemem';
import {
  computeStatistics,
  findSpikes,
  MAX_FILE_BYTES,
  readRecording,
  recordingChunks,
  summarizeAllocators,
} from 'framemem/profiler';
import { expect, it, onTestFinished, vi } from 'vitest';
import { simulate } from './simulation.js';

const HALF_HOUR_FRAMES = 30 * 60 * 144;

function silenceWarnings() {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return warn;
}

function createGame(poolCount: number) {
  const memory = new FrameMemory({ frameBytes: 1 << 20, levelBytes: 1 << 20 });
  const pools = Array.from(
    { length: poolCount },
    (_, index) => new Pool(memory.level, { name: `enemy shots ${index}`, capacity: 5000, columns: { x: Uint8Array } }),
  );
  return { memory, pools, ...simulate({ memory }, 144) };
}

it('writes and reads back 30 minutes at 144 Hz, with sections and allocators', { timeout: 300_000 }, async () => {
  const { recorder, run, section, memory, pools } = createGame(4);
  recorder.startRecording();
  run(HALF_HOUR_FRAMES + 1, (frame) => {
    section('update', 0.5, () => section('collisions', frame === 250_000 ? 40 : 1));
    section('render', 1);
    memory.frame.alloc(frame % 1000, 1);
    if (frame % 100 === 0) pools[(frame / 100) % 4].spawn();
    if (frame % 14_400 === 0) recorder.mark(`wave ${frame / 14_400}`);
    memory.endTick();
  });
  expect(recorder.state).toBe('recording');
  const written = recorder.stopRecording();
  const folder = await mkdtemp(join(tmpdir(), 'framemem-long-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeFile(join(folder, 'long.json'), recordingChunks(written));

  const read = readRecording(await readFile(join(folder, 'long.json')));
  expect(computeStatistics(read)).toMatchObject({ frames: HALF_HOUR_FRAMES, missedFrames: 1 });
  expect(computeStatistics(read).durationMs).toBeGreaterThan(30 * 60_000);
  expect(read.sections.count).toBe(3 * HALF_HOUR_FRAMES);
  expect(read.markers).toHaveLength(18);
  expect(findSpikes(read)).toMatchObject([
    { frame: 250_000, evidence: expect.stringContaining('update > collisions') },
  ]);
  expect(summarizeAllocators(read)).toEqual(summarizeAllocators(written));
  expect(read.allocators[0].used.every((used, frame) => used === frame % 1000)).toBe(true);
});

it('has room for 30 minutes of 12 sections and 12 allocators, and says when it is full', () => {
  const warn = silenceWarnings();
  const { recorder, run, section } = createGame(10);
  const work = () => {
    for (let index = 0; index < 12; index++) section('collisions', 0.1);
  };
  recorder.startRecording();
  run(HALF_HOUR_FRAMES + 1, work);
  expect(recorder.state).toBe('recording');
  run(20_000, work);
  expect(recorder.state).toBe('full');
  expect(recorder.live.frames.count).toBeLessThan(8192);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringContaining('stopped at its limit'));
  const { frames, notices } = recorder.stopRecording();
  expect(frames.count).toBeGreaterThan(HALF_HOUR_FRAMES);
  expect(notices).toEqual([expect.stringContaining('stopped at its limit')]);
});

it('stops before its file would be too large to read', () => {
  silenceWarnings();
  const { recorder, run, section } = createGame(0);
  const name = '敵'.repeat(200);
  recorder.startRecording();
  run(9000, () => {
    for (let index = 0; index < 100; index++) section(name, 0.01);
  });
  const recording = recorder.stopRecording();
  let bytes = 0;
  for (const chunk of recordingChunks(recording)) bytes += Buffer.byteLength(chunk);
  expect(recording.notices).toEqual([expect.stringContaining('490 MB of file')]);
  expect(bytes).toBeLessThan(MAX_FILE_BYTES);
  expect(bytes).toBeGreaterThan(0.9 * MAX_FILE_BYTES);
});
