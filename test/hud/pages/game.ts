// A small game under a strict content security policy. Its address chooses how it meets the HUD:
// ?calls makes frame and section calls and has a FrameMemory, ?gameFirst runs its callback before the HUD's,
// and ?garbage=N makes N bytes per frame.
import { FrameMemory, Pool } from 'framemem';
import { attachHud } from 'framemem/hud';

const query = new URLSearchParams(location.search);
const calls = query.has('calls');
const memory = new FrameMemory({ frameBytes: 1_000_000, levelBytes: 8_000_000 });
const addPool = (name: string, capacity: number) =>
  new Pool(memory.level, { name, capacity, columns: { x: Float32Array } });
const sparks = addPool('sparks', 20_000);

const waiting: { frame: number; resolve: () => void }[] = [];

const game = {
  attachHud,
  memory,
  addPool,
  Pool,
  /** While true, a frame leaves the pools alone. */
  isIdle: false,
  frames: 0,
  garbageBytes: Number(query.get('garbage')),
  kept: [] as unknown[],
  /** The next frame is busy for this long. */
  stallMs: 0,
  section: 'physics',
  eachFrame: () => {},
  runFrames: (count: number) => new Promise<void>((resolve) => waiting.push({ frame: game.frames + count, resolve })),
  hud: undefined as unknown as ReturnType<typeof attachHud>,
};

function update() {
  if (game.isIdle) return;
  sparks.clear();
  sparks.spawnMany(4000 + (game.frames % 100) * 30);
  memory.frame.alloc(250_000);
  // An array of 248 small integers takes 1,000 bytes in Chromium.
  if (game.garbageBytes > 0) game.kept = Array.from({ length: game.garbageBytes / 1000 }, () => new Array(248).fill(0));
  game.eachFrame();
  memory.endTick();
}

function stall() {
  if (game.stallMs === 0) return;
  // Each reading of the clock is boxed, so the inner loop keeps the wait itself from causing a collection.
  const until = Date.now() + game.stallMs;
  game.stallMs = 0;
  while (Date.now() < until) for (let spin = 0; spin < 200_000; spin++) game.frames |= 0;
}

function frame(timestampMs: number) {
  requestAnimationFrame(frame);
  game.frames++;
  while (waiting[0]?.frame <= game.frames) waiting.shift()?.resolve();
  if (!calls) {
    update();
    stall();
    return;
  }
  const { recorder } = game.hud;
  recorder.beginFrame(timestampMs);
  recorder.begin('update');
  update();
  recorder.begin(game.section);
  stall();
  recorder.end();
  recorder.end();
  recorder.begin('render');
  recorder.end();
  recorder.endFrame();
}

if (query.has('gameFirst')) requestAnimationFrame(frame);
game.hud = calls ? attachHud({ memory }) : attachHud();
if (!query.has('gameFirst')) requestAnimationFrame(frame);
Object.assign(window, { game });
