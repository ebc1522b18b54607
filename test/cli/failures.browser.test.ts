import { readdirSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { profile } from './command.js';
import { listen, servePages } from './server.js';

const GATE = ['--max-bytes-per-frame', '1GB'];
/** These notices follow from what else the machine is running, whatever the page does. */
const ABOUT_THE_MACHINE = /machine was probably busy|does not show the display's rate/;
const loop = (body = '') => `let kept; function frame() { ${body}; requestAnimationFrame(frame); } frame();`;
const garbage = (name: string) =>
  `function ${name}() { window.kept = new Array(5000); requestAnimationFrame(${name}); } ${name}();`;
/** The page does `action` when a test says so, which it can time by the command's progress. */
const onCue = (action: string) =>
  `<script>${loop('if (window.stopped) return')}; fetch('/cue').then(() => { ${action} });</script>`;

const requests: string[] = [];
let giveCue = () => {};
let [base, otherOrigin] = ['', ''];

const pages = (): Record<string, string> => ({
  '/still': '<p>Nothing moves.',
  '/throws': '<script>throw new TypeError("no level")</script>',
  '/half-dead': `<script>${loop()}</script><script src="/game.js"></script>`,
  '/redirects': '<script>location.replace("/draws")</script>',
  '/draws': `<script>${loop('debugger')}</script>`,
  '/leaves': onCue('location.href = "/draws"'),
  '/stops': onCue('window.stopped = true; throw new Error("game over")'),
  '/hangs': onCue('for (;;);'),
  '/crashes': onCue('for (const all = []; ; ) all.push(new Array(1e7).fill(0))'),
  '/maps': ['missing', 'broken', 'elsewhere', 'none'].map((name) => `<script src="/${name}.js"></script>`).join(''),
  '/missing.js': `${garbage('first')}\n//# sourceMappingURL=gone.map`,
  '/broken.js': `${garbage('second')}\n//# sourceMappingURL=still`,
  '/elsewhere.js': `${garbage('third')}\n//# sourceMappingURL=${otherOrigin}/private.map`,
  '/none.js': `${garbage('fourth')}${';'.repeat(2000)}`,
});

beforeAll(async () => {
  otherOrigin = await listen(({ headers }, response) => {
    requests.push(headers.origin);
    response.end(JSON.stringify({ version: 3, sources: ['secret.ts'], names: [], mappings: 'AAAA' }));
  });
  base = await listen((request, response) => {
    if (request.url === '/cue') giveCue = () => response.end();
    else servePages(pages())(request, response);
  });
});

const cueAt = (step: string) => ({ onProgress: (text: string) => text.includes(step) && giveCue() });

test.each([
  ['/absent', [], /answered with HTTP 404\. Check the address/],
  ['/still', ['--timeout', '5'], /drew no frames.*--click SELECTOR/],
  ['/still', ['--timeout', '3', '--click', '#play'], /--click "#play" found nothing visible/],
  ['/throws', [], /drew no frames.*TypeError: no level/],
])('%s is exit 2 with the cause, and writes nothing', async (path, args, cause) => {
  const run = await profile(base + path, args);
  expect(run.stderr).toMatch(cause);
  expect(run.code).toBe(2);
  expect(readdirSync(run.out)).toEqual([]);
});

test('a server that drops the connection is exit 2', async () => {
  const run = await profile(await listen(({ socket }) => socket.destroy()));
  expect(run.stderr).toMatch(/Could not open .*net::ERR_.*server is running/);
  expect(run.code).toBe(2);
});

async function expectNoPass(path: string, args: string[], cause: RegExp) {
  const run = await profile(base + path, [...GATE, ...args], cueAt('Timing frames'));
  expect(run.stderr).toMatch(cause);
  expect(run.code).toBe(2);
  expect(run.stdout).not.toContain('within budget');
}

test.each([
  ['/leaves', [], /navigated to \S+\/draws while it was measured/],
  ['/stops', ['--seconds', '2'], /drew (only|nothing).*game over/],
])('no gate passes on a page that %s while it is timed', expectNoPass);

test.each([
  ['/hangs', ['--timeout', '6'], /did not answer for 6 s|drew (only|nothing)/],
  ['/crashes', ['--seconds', '100', '--timeout', '100'], /page crashed/],
])('nor on one that %s', { tags: 'soak' }, expectNoPass);

test('no gate passes on a page that draws, but whose game did not load', async () => {
  const run = await profile(`${base}/half-dead`, GATE);
  expect(run.stderr).toMatch(/game\.js did not load.*--allow-page-errors/);
  expect(run.stdout).toContain('not judged');
  expect(run.code).toBe(2);
});

test('Ctrl-C keeps the frames so far, and is exit 2', async () => {
  const run = await profile(`${base}/redirects`, GATE, {
    onProgress: (text, child) => text.includes('Sampling the heap') && child.kill('SIGINT'),
  });
  expect(run.stderr).toContain('The run was interrupted');
  expect(run.code).toBe(2);
  const { url, recording, bufferBytesPerFrame } = run.read();
  expect(url).toBe(`${base}/draws`);
  expect(recording.frames.count).toBeGreaterThan(4);
  expect(bufferBytesPerFrame).toBeNaN();
});

test('source maps that are missing, broken or closed to the page fall back to the build, and say so', async () => {
  const run = await profile(`${base}/maps`);
  expect(run.code, run.stderr).toBe(0);
  const { functions, recording } = run.read();
  const places = functions.slice(0, 4).map(({ name, file }) => `${name} ${file}`);
  expect(places.sort()).toEqual(['first missing.js', 'fourth none.js', 'second broken.js', 'third elsewhere.js']);
  expect(recording.notices.filter((notice) => !ABOUT_THE_MACHINE.test(notice)).sort()).toEqual([
    expect.stringMatching(/map of broken\.js is unusable \(it is not JSON\)/),
    expect.stringMatching(/map of elsewhere\.js is unusable \(Failed to fetch\)/),
    expect.stringMatching(/map of missing\.js is unusable \(HTTP 404\)/),
    expect.stringMatching(/none\.js has no source map/),
  ]);
  expect(requests).toEqual([base]);
});
