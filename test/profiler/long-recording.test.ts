import { MAX_FILE_BYTES, recordingChunks } from 'framemem/profiler';
import { expect, it, onTestFinished, vi } from 'vitest';
import { createGame, HALF_HOUR_FRAMES } from './long-game.js';

function silenceWarnings() {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  return warn;
}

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

it('stops before its file would be too large to read', { tags: 'soak' }, () => {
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
