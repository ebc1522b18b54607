import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeOutput } from '../../src/cli/files.js';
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
    [['compare', 'a.json'], /takes a recording from before and one from after/],
    [['report', 'absent.json'], /absent\.json does not exist/],
  ])('case %# is refused', (args, cause) => expectRefusal(framemem(args), cause));
});

describe('what "profile" needs', () => {
  test('a wrong CHROME_PATH, and a program that is no browser, are named', async () => {
    await expectRefusal(framemem(['profile', PAGE], { env: { CHROME_PATH: 'nowhere' } }), /CHROME_PATH is "nowhere"/);
    await expectRefusal(framemem(['profile', PAGE], { env: { CHROME_PATH: process.execPath } }), /did not start/);
  });

  test('without playwright-core it says what to install, and "report" still works', async () => {
    const project = emptyFolder();
    for (const path of ['dist', 'package.json', 'node_modules/uplot', 'node_modules/@jridgewell']) {
      cpSync(repoPath(path), join(project, path), { recursive: true });
    }
    const main = join(project, 'dist/cli/main.js');
    await expectRefusal(framemem(['profile', PAGE], { main }), /npm install --save-dev playwright-core/);
    expect((await framemem(['report', saved(hudRecording())], { main })).code).toBe(0);
  });
});

describe('report', () => {
  test("marks a HUD download's figures as estimates, and a missing one as unavailable", async () => {
    const { stdout } = await framemem(['report', saved(hudRecording())]);
    expect(stdout).toContain('1 of 100 frames was late. Garbage collection probably caused 1 of 1 spike.');
    expect(stdout).toMatch(/Allocated per frame +~1\.00 kB +an estimate/);
    expect(stdout).toMatch(/Pool update +peak 7 of 10/);

    const blind = { ...hudRecording(), gcObservable: false };
    blind.frames.heapGrowthBytes.fill(Number.NaN);
    blind.frames.gc.fill(0);
    const firefox = await framemem(['report', saved(blind)]);
    expect(firefox.stdout).toMatch(/Allocated per frame +unavailable.*\n +Frames with GC +unavailable/);
  });

  test.each([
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
