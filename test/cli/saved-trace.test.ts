import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { loadFindings } from '../../src/cli/files.js';
import { repoPath } from '../support/site.js';
import { framemem } from './command.js';
import { saved } from './recordings.js';

/** 70 frames of pages/stalls.html, unminified, in Chromium 156. spikes.soak.ts traces the same page afresh. */
const TRACE = repoPath('test/cli/stalls-trace.json.gz');

test('each kind of stall in a saved trace is named, with its function', async () => {
  const { profile, spikes, statistics } = await loadFindings(TRACE);
  expect(profile.url).toMatch(/\/stalls\.html$/);
  expect(statistics.frames).toBe(70);
  const round = [
    'Event handler (toggle) in onToggle',
    'Message in onResult',
    'Frame callback in heavyFrame',
    'Layout in reflow',
    'Compiling in compileMod',
    'Timer in slowStep',
  ];
  const causes = spikes.map(({ evidence }) => evidence.replace(/ \(assets\/stalls-\S+\.js:\d+\) took .*/, ''));
  expect(causes).toEqual([...round, ...round, ...round.slice(0, 2)]);
});

test.each([
  ['tasks', (event) => event.name !== 'RunTask', true],
  ['hidden categories', (event) => !event.cat.startsWith('disabled-by-default'), false],
])('without its %s it has the same frames, and says what it lacks', async (_, isKept, hasBytes) => {
  const { traceEvents } = JSON.parse(String(gunzipSync(readFileSync(TRACE))));
  const whole = await loadFindings(TRACE);
  const file = saved(JSON.stringify(traceEvents.filter(isKept)));
  const { statistics, spikes, bytesPerFrame, notices } = await loadFindings(file);
  expect(statistics.frames).toBe(70);
  expect(bytesPerFrame).toBe(hasBytes ? whole.bytesPerFrame : Number.NaN);
  expect(spikes.filter(({ evidence }) => evidence.startsWith('Timer in slowStep'))).toHaveLength(2);
  expect(notices.join()).toMatch(/lacks tasks or heap sizes/);
  for (const command of [['report'], ['compare', TRACE]]) {
    const { code, stdout, stderr } = await framemem([...command, file]);
    expect(code, stderr).toBe(0);
    expect(stdout).not.toMatch(/NaN|undefined/);
  }
});

test.each([
  ['RunMicrotasks', 'Promise callbacks'],
  ['an event of no interest', 'Browser work or promise callbacks'],
])('code after an await, traced as %s, is not blamed on the browser', async (name, title) => {
  const event = (name: string, atMs: number, ms: number) => ({
    name,
    pid: 1,
    tid: 1,
    ts: 1000 * atMs,
    dur: 1000 * ms,
    args: {},
  });
  const frames = Array.from({ length: 40 }, (_, index) => 16 * index + (index > 30 ? 100 : 0));
  const events = [
    ...frames.flatMap((atMs) => [event('RunTask', atMs + 1, 1), event('FireAnimationFrame', atMs + 1, 1)]),
    ...[event('RunTask', 485, 100), event(name, 486, 98)],
  ];
  const { spikes } = await loadFindings(saved(JSON.stringify(events)));
  expect(spikes.map((it) => it.title)).toEqual([title]);
});

test('"report" reads it, and passes no byte budget on it', async () => {
  const { code, stdout } = await framemem(['report', TRACE, '--max-bytes-per-frame', '1GB']);
  expect(stdout).toMatch(/a trace from DevTools.*buffers unavailable.*not judged/s);
  expect(code).toBe(2);
});
