import { execFile } from 'node:child_process';
import { cp, mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { promisify } from 'node:util';
import { build, preview } from 'vite';
import { expect, onTestFinished } from 'vitest';
import { collectErrors, launchChromium } from '../support/chromium.js';
import { repoPath } from '../support/site.js';

/** A user's shell has none of the variables that Vitest, or a git hook, sets. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(NODE_ENV|NODE_PATH|GIT_)/.test(name)),
);

/** A command's output. Rejects, with all of that output, unless it succeeds. */
export async function run(cwd: string, command: string, ...args: string[]) {
  // On Windows, npm is a batch file.
  const shell = process.platform === 'win32' && command === 'npm';
  const options = { cwd, env, shell, maxBuffer: 1 << 26 };
  const { stdout } = await promisify(execFile)(command, shell ? args.map((arg) => `"${arg}"`) : args, options).catch(
    (error) => {
      throw new Error(`${error.message}\n${error.stdout}`);
    },
  );
  return stdout;
}

export const npmInstall = (project: string, ...packages: string[]) =>
  run(project, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...packages);

export const readManifest = async (folder: string) => JSON.parse(await readFile(join(folder, 'package.json'), 'utf8'));

/** Commits the working tree to a new repository and packs that, so that it never rebuilds this checkout's dist. */
export async function packCheckout(copy: string, tarball: string) {
  const generated = ['.git', 'node_modules', 'dist', 'out'];
  await cp(repoPath(''), copy, {
    recursive: true,
    filter: (path) => !generated.includes(relative(repoPath(''), path)),
  });
  const settings = ['user.name=test', 'user.email=test@localhost', 'commit.gpgsign=false'].flatMap((one) => [
    '-c',
    one,
  ]);
  await run(copy, 'git', 'init');
  await run(copy, 'git', 'add', '--all');
  await run(copy, 'git', ...settings, 'commit', '--quiet', '--no-verify', '--message', 'Copy');
  await symlink(repoPath('node_modules'), join(copy, 'node_modules'), 'junction');
  await run(copy, 'npm', 'pack', '--pack-destination', dirname(tarball));
}

export async function writeFiles(folder: string, files: Record<string, string | object>) {
  await mkdir(folder, { recursive: true });
  for (const [name, content] of Object.entries(files)) {
    await writeFile(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  }
}

/** Compiles `source` as `folder`/main.ts, and returns the errors that are not inside another package. */
export async function compile(
  folder: string,
  source: string,
  options: object,
  tsc = repoPath('node_modules/typescript/bin/tsc'),
) {
  const compilerOptions = { strict: true, target: 'es2022', skipLibCheck: false, types: [], pretty: false, ...options };
  await writeFiles(folder, { 'main.ts': source, 'tsconfig.json': { compilerOptions, files: ['main.ts'] } });
  const output = await run(folder, process.execPath, tsc).catch((error) => {
    if (!error.message.includes('error TS')) throw error;
    return error.message as string;
  });
  return output
    .split('\n')
    .filter((line) => line.includes('error TS') && !/^\S*node_modules\/(?!framemem\/)/.test(line));
}

/** What Vite makes of `source` in a production build, and the files that went into it. */
export async function bundle(folder: string, source: string) {
  await writeFiles(folder, { 'main.js': source });
  const { output } = await build({
    root: folder,
    configFile: false,
    logLevel: 'error',
    build: { write: false, minify: true, rolldownOptions: { input: join(folder, 'main.js') } },
  });
  return { code: output.map(({ code }) => code).join(''), modules: output.flatMap(({ moduleIds }) => moduleIds) };
}

/** Opens a built site in Chromium, and waits until its script sets the title to "finished". */
export async function expectPageToFinish(outDir: string) {
  const server = await preview({ configFile: false, build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  onTestFinished(() => server.close());
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = collectErrors(page);
  await page.goto(server.resolvedUrls.local[0]);
  await expect.poll(async () => errors[0] ?? page.title()).toBe('finished');
}
