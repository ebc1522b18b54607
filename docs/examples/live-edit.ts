import { compileKernel, compileSpawner, FrameMemory, History, Pool } from 'framemem';
import { attachHud } from 'framemem/hud';
import { PoolSprites } from 'framemem/pixi';
import { Application, Texture } from 'pixi.js';
import { drift, kindle } from './ember-rules.js';
import { fixedStep } from './fixed-step.js';
import { paintGlow } from './glow.js';

const EMBERS_PER_TICK = 4;
const REWIND_TICKS = 120;

const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 20 });
const F = Float32Array;
const columns = { x: F, y: F, vx: F, life: Int16Array, color: Uint32Array };
const embers = new Pool(memory.level, { name: 'embers', capacity: 2000, columns });
const spawn = compileSpawner(embers, kindle);
const move = compileKernel(embers, drift);
const history = new History(memory.level, { bytes: 8 << 20 });
const status = document.querySelector('output') as HTMLOutputElement;

import.meta.hot?.accept('./ember-rules.js', (rules) => {
  if (!rules) return; // The edit did not build, and Vite shows why.
  try {
    spawn.replace(rules.kindle);
    move.replace(rules.drift);
    status.value = 'The new rules are running.';
  } catch (error) {
    status.value = `${error}`;
  }
});

let tick = 0;
const advance = fixedStep(() => {
  history.save(tick);
  spawn(EMBERS_PER_TICK);
  move(tick++);
  memory.endTick();
});

document.querySelector('button')?.addEventListener('click', () => {
  const target = Math.max(tick - REWIND_TICKS, history.oldestTick);
  if (!history.has(target)) return;
  history.restore(target);
  tick = target;
});

const app = new Application();
await app.init({ resizeTo: window, background: 0x070918, resolution: devicePixelRatio, autoDensity: true });
document.body.prepend(app.canvas);
const sprites = new PoolSprites({
  pool: embers,
  texture: Texture.from(paintGlow()),
  columns: { x: 'x', y: 'y', color: 'color' },
  anchor: 0.5,
  blendMode: 'add',
});
app.stage.addChild(sprites);
app.ticker.add(() => {
  advance(performance.now());
  sprites.position.set(app.screen.width / 2, app.screen.height - 80);
});
attachHud({ memory, collapsed: innerWidth < 700 });

// For a look from the console.
Object.assign(window, { memory, embers });
