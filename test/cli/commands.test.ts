import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { writeOutput } from '../../src/cli/files.js';
import { findChrome } from '../../src/cli/find-chrome.js';
import { createRecording, writeRecording } from '../../src/profiler/index.js';
import { repoPath } from '../support/site.js';
import { emptyFolder, framemem } from './command.js';
import { hudRecording, profiledRecording, saved } from './recordings.js';

/** Never opened: each run that is given it fails first. */
const PAGE = repoPath('test/cli/pages/index.html');

async function expectRefusal(run: ReturnType<typeof framemem>, cause: RegExp) {
  const { code, stderr } = await run;
  expect(stderr).toMatch(cause);
  expect(stderr).not.toContain('    at ');
  expect(code).toBe(2);
}

describe('arguments', () => {
  test('--help is exit 0, and no command is exit 2', async () => {
    expect(await framemem(['profile', '--help'])).toMatchObject({ code: 0, stdout: expect.stringContaining('Usage') });
    await expectRefusal(framemem([]), /Usage/);
  });

  test.each([
    [['constructor'], /not a command/],
    [['profile'], /takes a URL, but got nothing/],
    [['profile', 'my game'], /neither a file nor a web address/],
    [['profile', PAGE, '--second', '3'], /Unknown option '--second'/],
    [['profile', PAGE, '--seconds', '601'], /from 1 to 600/],
    [['profile', PAGE, '--max-p99-ms', ''], /--max-p99-ms must be a number/],
    [['profile', PAGE, '--max-bytes-per-frame', '1,5MB'], /must be a size/],
    [['profile', PAGE, '--script', 'absent.js'], /script absent\.js did not load/],
    [['profile', PAGE, '--library', ''], /--library is empty/],
    [['profile', '--connect', 'my phone'], /--connect must be a browser's debugging address/],
    [['compare', 'a.json'], /takes a recording from before and one from after/],
    [['report', 'absent.json'], /absent\.json does not exist/],
  ])('case %# is refused', (args, cause) => expectRefusal(framemem(args), cause));
});

describe('what "profile" needs', () => {
  test('a wrong CHROME_PATH, and a program that is no browser, are named', async () => {
    await expectRefusal(framemem(['profile', PAGE], { env: { CHROME_PATH: 'nowhere' } }), /CHROME_PATH is "nowhere"/);
    await expectRefusal(framemem(['profile', PAGE], { env: { CHROME_PATH: process.execPath } }), /did not start/);
  });

  test.skipIf(existsSync('/Applications'))("a browser in a Mac's ~/Applications is found", () => {
    const HOME = emptyFolder();
    const program = join(HOME, 'Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge');
    mkdirSync(dirname(program), { recursive: true });
    writeFileSync(program, '', { mode: 0o755 });
    expect(findChrome({ HOME })).toBe(program);
  });

  test('without playwright-core, or with an old one, it says what to install, and "report" still works', async () => {
    const project = emptyFolder();
    for (const path of [
      'dist',
      'package.json',
      'node_modules/uplot',
      'node_modules/@jridgewell',
      'node_modules/@babel/parser',
      'node_modules/picomatch',
    ]) {
      cpSync(repoPath(path), join(project, path), { recursive: true });
    }
    const main = join(project, 'dist/cli/main.js');
    await expectRefusal(framemem(['profile', PAGE], { main }), /npm install --save-dev playwright-core/);
    expect((await framemem(['report', saved(hudRecording())], { main })).code).toBe(0);
    mkdirSync(join(project, 'node_modules/playwright-core'));
    writeFileSync(join(project, 'node_modules/playwright-core/package.json'), '{ "version": "1.9.2" }');
    await expectRefusal(
      framemem(['profile', PAGE], { main }),
      /needs playwright-core 1\.50\.0 or later, and found 1\.9\.2/,
    );
  });
});

describe('report', () => {
  test("marks a HUD download's figures as estimates, and a missing one as unavailable", async () => {
    const { stdout } = await framemem(['report', saved(hudRecording())]);
    expect(stdout).toContain('1 of 100 frames was late. Garbage collection probably caused 1 of 1 spike.');
    expect(stdout).toMatch(/Allocated per frame +~1\.00 kB +est\., between GCs/);
    expect(stdout).toMatch(/Pool update +peak 7 of 10/);

    const blind = { ...hudRecording(), gcObservable: false };
    blind.frames.heapGrowthBytes.fill(Number.NaN);
    blind.frames.gc.fill(0);
    const firefox = await framemem(['report', saved(blind)]);
    expect(firefox.stdout).toMatch(/Allocated per frame +unavailable.*\n +Frames with GC +unavailable/);
  });

  test("gives the HUD's reason and the HUD's times", async () => {
    const churning = hudRecording();
    churning.frames.heapGrowthBytes.fill(Number.NaN);
    churning.frames.gc.fill(1);
    churning.frames.startMs.set(churning.frames.startMs.map((ms) => ms + 64_450));
    const { stdout } = await framemem(['report', saved(churning)]);
    expect(stdout).toMatch(/Allocated per frame +too fast to read +GC runs constantly/);
    expect(stdout).toContain('at 1:05.25');
  });

  test('reads a gzipped recording like a plain one', async () => {
    const text = writeRecording(profiledRecording(5000));
    const plain = await framemem(['report', saved(text)]);
    expect(await framemem(['report', saved(gzipSync(text))])).toEqual({ ...plain, code: 0 });
  });

  test("reads what the first release's command wrote", async () => {
    const { stdout, code } = await framemem([
      'report',
      repoPath('test/cli/profile-0.1.0.json.gz'),
      '--max-bytes-per-frame',
      '1',
    ]);
    expect(stdout).toMatch(/makeBullet planted\.ts:4\n +6: return \{ id, speed/);
    expect(code).toBe(1);
  });

  test.each([
    ['nested 10,000 deep', () => `{"framememVersion":1,"traceEvents":${'['.repeat(10_000)}${']'.repeat(10_000)}}`],
    ['of 58 MB of brackets', () => '['.repeat(29e6) + ']'.repeat(29e6)],
    ['of 58 MB of empty lists, gzipped', () => gzipSync(`[${'[],'.repeat(19e6)}[]]`, { level: 1 })],
  ])('a file %s is refused within a small heap', (_, make) => {
    const env = { NODE_OPTIONS: '--max-old-space-size=256' };
    return expectRefusal(framemem(['report', saved(make())], { env }), /^framemem: \S+recording\.json: The \w+ is/);
  });

  test.each([
    ['a cut gzip file', gzipSync(writeRecording(hudRecording())).subarray(0, 300), /gzip data is damaged/],
    ['a trace of a still page', '[{"name":"RunTask","ts":1,"args":{}}]', /holds no frames of a game/],
    ['a truncated file', writeRecording(hudRecording()).slice(0, 5000), /is truncated/],
    ['a foreign file', '{"traceEvents":[]}', /not a framemem recording/],
    ['a damaged profile', profiledRecording(-1), /"heapBytesPerFrame" in the profile must be a number/],
    ['a recording with no frames', createRecording(0), /holds no frames/],
  ])('%s is refused', (_, content, cause) => expectRefusal(framemem(['report', saved(content)]), cause));
});

describe('budgets', () => {
  const threw = { pageErrors: ['Error: no level'] };
  test.each([
    [0, profiledRecording(2000), '--max-bytes-per-frame 2kB --max-p99-ms 16 --max-frame-ms 64'],
    [1, profiledRecording(2001), '--max-bytes-per-frame 2kB'],
    [1, profiledRecording(1), '--max-bytes-per-frame 0'],
    [0, profiledRecording(1648), '--max-bytes-per-second 100kB'],
    [1, profiledRecording(1649), '--max-bytes-per-second 100kB'],
    [2, hudRecording(), '--max-bytes-per-second 1GB'],
    [0, profiledRecording(1, 'f', { retainedBytesPerSecond: 1000 }), '--max-retained-per-second 1kB'],
    [1, profiledRecording(1, 'f', { retainedBytesPerSecond: 1001 }), '--max-retained-per-second 1kB'],
    [2, profiledRecording(1, 'f', { retainedBytesPerSecond: Number.NaN }), '--max-retained-per-second 1GB'],
    [2, hudRecording(), '--max-retained-per-second 1GB'],
    [1, hudRecording(), '--max-p99-ms 15.9'],
    [1, hudRecording(), '--max-frame-ms 63'],
    [2, hudRecording(), '--max-bytes-per-frame 1GB'],
    [2, profiledRecording(1, 'f', { bufferBytesPerFrame: Number.NaN }), '--max-bytes-per-frame 1GB'],
    [2, profiledRecording(1, 'f', { gaps: ['The page crashed.'] }), '--max-p99-ms 100'],
    [2, profiledRecording(1, 'f', threw), '--max-p99-ms 100'],
    [0, profiledRecording(1, 'f', threw), '--max-p99-ms 100 --allow-page-errors'],
  ])('case %# is exit %i', async (code, recording, args) => {
    expect((await framemem(['report', saved(recording), ...args.split(' ')])).code).toBe(code);
  });
});

describe('compare', () => {
  test('shows what changed, from a folder or a file', async () => {
    const [before, after] = [saved(profiledRecording(500_000)), saved(profiledRecording(1000, 'draw'))];
    const { stdout, code } = await framemem(['compare', dirname(before), after]);
    expect(code).toBe(0);
    expect(stdout).toContain('Allocation per frame fell from 500 kB to 1.00 kB.');
    expect(stdout).toMatch(/Allocated per frame +500 kB +1\.00 kB +500× less/);
    expect(stdout).toMatch(/spawn +500 kB +not seen +gone.*\n +draw +not seen +1\.00 kB +new/);
    expect(stdout).toMatch(/Worst frame +64\.0 ms +64\.0 ms +about the same/);
  });

  test('claims no gain from an estimate against a count', async () => {
    const { stdout } = await framemem(['compare', saved(profiledRecording(500_000)), saved(hudRecording())]);
    expect(stdout).toMatch(/Allocated per frame +500 kB +~1\.00 kB\n/);
    expect(stdout).toContain('their bytes are not compared');
  });
});

describe('the --out folder', () => {
  test("keeps the user's other files, and replaces only the command's own", async () => {
    const out = emptyFolder();
    writeFileSync(join(out, 'notes.txt'), 'mine');
    for (const _ of [1, 2]) expect((await framemem(['report', saved(hudRecording()), '--out', out])).code).toBe(0);
    expect(readdirSync(out).sort()).toEqual(['notes.txt', 'report.html']);
  });

  test.each(['report.html', 'recording.json'])("refuses to replace the user's own %s", async (name) => {
    const out = emptyFolder();
    writeFileSync(join(out, name), 'mine');
    await expectRefusal(framemem(['profile', PAGE, '--out', out]), /framemem did not write it/);
    expect(readFileSync(join(out, name), 'utf8')).toBe('mine');
  });

  test('may not be a file', () => {
    const file = saved(hudRecording());
    return expectRefusal(framemem(['report', file, '--out', file]), /Cannot write to/);
  });

  test('a new recording keeps the one before, and a failed write changes nothing', async () => {
    const out = join(emptyFolder(), 'new');
    mkdirSync(out);
    await writeOutput(out, 'now', 'first', 'before');
    expect(existsSync(join(out, 'before'))).toBe(false);
    await writeOutput(out, 'now', 'second', 'before');
    await expect(writeOutput(out, 'now', ['third', 3] as string[], 'before')).rejects.toThrow('Cannot write');
    expect(
      readdirSync(out)
        .sort()
        .map((name) => readFileSync(join(out, name), 'utf8')),
    ).toEqual(['first', 'second']);
  });
});

test('names from the page stay text in the terminal', async () => {
  const name = 'a\x1b[2J\x9b\r\n\u202eb';
  const file = saved(profiledRecording(1000, name, { pageErrors: [name] }));
  for (const args of [
    ['report', file, '--max-p99-ms', '100'],
    ['compare', file, file],
  ]) {
    const { stdout, stderr } = await framemem(args);
    expect(stdout).toContain(String.raw`a\u001b[2J\u009b\u000d\u000a\u202eb`);
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  }
});
