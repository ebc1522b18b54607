import { type ChildProcess, spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { readProfile } from '../../src/cli/read-profile.js';
import { readRecording } from '../../src/profiler/index.js';
import { repoPath } from '../support/site.js';

const scratch = mkdtempSync(join(tmpdir(), 'framemem-cli-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

export const emptyFolder = () => mkdtempSync(join(scratch, 'out-'));

interface RunOptions {
  env?: NodeJS.ProcessEnv;
  main?: string;
  /** Called with each piece of standard error, which holds the progress. */
  onProgress?: (text: string, child: ChildProcess) => void;
}

/** Runs the built command as a user would. */
export function framemem(args: string[], { env, main = repoPath('dist/cli/main.js'), onProgress }: RunOptions = {}) {
  const child = spawn(process.execPath, [main, ...args], { cwd: scratch, env: { ...process.env, ...env } });
  let [stdout, stderr] = ['', ''];
  child.stdout.setEncoding('utf8').on('data', (text) => {
    stdout += text;
  });
  child.stderr.setEncoding('utf8').on('data', (text) => {
    stderr += text;
    onProgress?.(text, child);
  });
  return new Promise<{ code: number | null; stdout: string; stderr: string }>((resolve) =>
    child.on('close', (code) => resolve({ code, stdout, stderr })),
  );
}

/** A short run of `framemem profile`. `read` gives what it wrote. */
export async function profile(url: string, args: string[] = [], options?: RunOptions) {
  const out = emptyFolder();
  const result = await framemem(['profile', url, '--seconds', '1', '--warmup', '0', '--out', out, ...args], options);
  const read = () => {
    const recording = readRecording(readFileSync(join(out, 'recording.json')));
    return { recording, ...readProfile(recording.profile) };
  };
  return { ...result, out, read };
}
