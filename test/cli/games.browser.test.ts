import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { isSoftware, launchChrome } from '../../src/cli/browser/launch.js';
import { repoPath } from '../support/site.js';
import { profile } from './command.js';
import { listen, SILENCE, servePages } from './server.js';

const PAGES = {
  '/menu': `<style>@keyframes bob { to { margin-left: 99px } } button { animation: bob 0.3s infinite }</style>
    <button id="play" onclick="hard.hidden = false">Play</button>
    <button id="hard" hidden onclick="start()">Hard</button>
    <script src="/engine/particles.js"></script><script src="/game.js"></script>`,
  '/engine/particles.js': 'function emit(i) { kept[i] = [i, i, i, i]; }',
  '/game.js': `const kept = [];
    let [level, isFiring] = [0, false];
    new Audio('${SILENCE}').play();
    onkeydown = () => { isFiring = true; }; onclick = ({ clientX }) => { level = Number(clientX === 640); };
    function fire() {
      for (let i = 0; i < 2000; i++) kept[i] = { i, level };
    }
    function frame() {
      if (level && isFiring) fire();
      for (let i = 0; i < 500; i++) emit(i);
      requestAnimationFrame(frame);
    }
    function start() { frame(); setInterval(() => window.open('/advert', 'advert'), 900); }`,
  '/advert': '<script>(function blink() { requestAnimationFrame(blink); })()</script>',

  '/slow': `<script>let keys = 0; onkeydown = () => keys++;
    function frame() {
      requestAnimationFrame(frame);
      window.kept = new Array(5000);
      for (const until = Date.now() + 250; Date.now() < until; ) for (let i = 0; i < 1e5; i++) keys |= 0;
    }
    frame();</script>`,

  '/timers': '<script src="/timers.js"></script>',
  '/timers.js': `const physics = new Worker('/physics.js', { name: 'physics' });
    const [log, recent] = [[], []];
    function remember() { log.push(new Array(2500).fill(1)); }
    function churn() { recent[log.length % 4] = new Array(5000).fill(1); }
    function step() { remember(); churn(); physics.postMessage(0); setTimeout(step, 25); }
    step();`,
  '/physics.js': `const contacts = [];
    function collide() {
      for (let i = 0; i < 20000; i++) contacts[i & 255] = { i, a: 1, b: 2, c: 3, d: 4 };
    }
    onmessage = () => collide();`,

  '/offscreen': `<canvas></canvas><script>
    const canvas = document.querySelector('canvas').transferControlToOffscreen();
    new Worker('/draw.js').postMessage(canvas, [canvas]);
    new Worker('/spin.js');
    window.shared = new SharedWorker('/shared.js');</script>`,
  '/draw.js': `onmessage = ({ data }) => {
      const context = data.getContext('2d');
      (function draw() { self.kept = new Uint8Array(50000); context.fillRect(0, 0, 9, 9); requestAnimationFrame(draw); })();
    };`,
  '/spin.js': `const cell = new Int32Array(new WebAssembly.Memory({ initial: 1, maximum: 1, shared: true }).buffer);
    function spin() { self.kept = new Array(9000); }
    for (;;) { spin(); Atomics.wait(cell, 0, 0, 20); }`,
  '/shared.js': 'setInterval(function sync() { self.kept = new Array(9000); }, 20);',
};

let [base, secureBase] = ['', ''];
beforeAll(async () => {
  base = await listen(servePages(PAGES));
  secureBase = await listen(servePages(PAGES), 'https');
});

test('gets past a certificate, two menus, autoplay and popups, and plays', { tags: 'soak' }, async () => {
  const script = repoPath('test/cli/play.mjs');
  const args = ['--click', '#play', '--click', 'text=Hard', '--script', script, '--library', 'engine/**'];
  const run = await profile(`${secureBase}/menu`, [...args, '--seconds', '2', '--max-bytes-per-frame', '1GB']);
  expect(run.code, run.stderr).toBe(0);
  const { functions, screenshots, pageErrors, heapBytesPerFrame } = run.read();
  expect(functions.find(({ origin }) => origin === 'game')).toMatchObject({ name: 'fire', allocationLine: 6 });
  expect(functions.find(({ origin }) => origin === 'package')).toMatchObject({ name: 'emit' });
  expect(pageErrors).toEqual([]);
  expect(screenshots.map((jpeg) => Buffer.from(jpeg, 'base64').readUInt16BE())).toEqual([0xffd8, 0xffd8]);
  // With the popup's frames, the game's bytes would be spread over twice as many.
  expect(heapBytesPerFrame).toBeGreaterThan(0.9 * 2000 * 20 + 0.9 * 500 * 40);
});

test('is not starved by its own key presses on a page with 250 ms frames', { tags: 'soak' }, async () => {
  const run = await profile(`${base}/slow`, ['--script', repoPath('test/cli/play.mjs'), '--seconds', '3']);
  expect(run.code, run.stderr).toBe(0);
  expect(run.read().functions[0].name).toBe('frame');
});

test("measures a game of timers, counts and names its worker's garbage, and finds its leak", async () => {
  const budgets = ['--max-bytes-per-second', '2MB', '--max-retained-per-second', '20kB'];
  const run = await profile(`${base}/timers`, ['--seconds', '2', ...budgets]);
  expect(run.code, run.stderr).toBe(1);
  expect(run.stdout).toContain('driven by a timer');
  expect(run.stdout.match(/over budget/g)).toHaveLength(2);
  const { heapBytesPerFrame, functions, workers, leaks, retainedBytesPerSecond } = run.read();
  expect(heapBytesPerFrame / (20_000 * 32 + 30_000)).toBeCloseTo(1, 0);
  expect(functions[0]).toMatchObject({ name: 'collide', worker: 'physics', file: 'physics.js', allocationLine: 3 });
  expect(workers.map(({ name }) => name)).toEqual(['physics']);
  expect(leaks.filter(({ file }) => file).map(({ name }) => name)).toEqual(['remember']);
  // 10 kB in each of at most 40 steps a second.
  expect(retainedBytesPerSecond).toBeLessThan(450_000);
});

test('times the frames of a worker that draws, and counts a shared worker and one that never returns', {
  tags: 'soak',
}, async () => {
  const run = await profile(`${base}/offscreen`, ['--warmup', '0.5']);
  expect(run.code, run.stderr).toBe(0);
  const { loop, functions, bufferBytesPerFrame } = run.read();
  expect(loop).toBe('animation frames in the worker draw.js');
  expect(bufferBytesPerFrame / 50_000).toBeCloseTo(1, 0);
  const makers = functions.slice(0, 3).map(({ name, worker }) => `${name} in ${worker}`);
  expect(makers.sort()).toEqual(['draw in draw.js', 'spin in spin.js', 'sync in shared.js']);
});

test('with no GPU, only WebGL goes through the imitation of one', async ({ skip }) => {
  const { browser } = await launchChrome(false);
  onTestFinished(() => browser.close());
  const { gpu } = await (await browser.newBrowserCDPSession()).send('SystemInfo.getInfo');
  skip(!isSoftware(gpu.auxAttributes.glRenderer), 'this machine has a GPU');
  const software = expect.stringMatching(/software/);
  expect(gpu.featureStatus).toMatchObject({
    '2d_canvas': software,
    rasterization: software,
    gpu_compositing: software,
  });
});
