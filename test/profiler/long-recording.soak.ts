import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { computeStatistics, findSpikes, readRecording, recordingChunks, summarizeAllocators } from 'framemem/profiler';
import { expect, it, onTestFinished } from 'vitest';
import { createGame, HALF_HOUR_FRAMES } from './long-game.js';

it('writes and reads back 30 minutes at 144 Hz, with sections and allocators', async () => {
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
