import { FrameMemory } from 'framemem';
import { attachHud } from 'framemem/hud';
import { PoolSprites, packColor } from 'framemem/pixi';
import { Application, Sprite, Texture } from 'pixi.js';
import { Fireworks, MAX_ROCKETS } from './fireworks.js';
import { fixedStep } from './fixed-step.js';

const SHOW_COLORS = [0xff4a6e, 0xffb030, 0x40a8ff, 0xb060ff].map((rgb) => packColor(rgb));
const YOUR_COLOR = packColor(0x30ff70);
const TICKS_BETWEEN_ROCKETS = 24;

const app = new Application();
await app.init({ resizeTo: window, background: 0x070918, resolution: devicePixelRatio, autoDensity: true });
document.body.prepend(app.canvas);

const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 20 });
const glow = createGlow();
const rocketSprites = Array.from({ length: MAX_ROCKETS }, () => new Sprite({ texture: glow, anchor: 0.5 }));
app.stage.addChild(...rocketSprites);

let level: Fireworks;
let sparkSprites: PoolSprites;

function loadLevel(): void {
  memory.unloadLevel(); // The last level's world, pools and PoolSprites all end here.
  level = new Fireworks(memory.level);
  sparkSprites = new PoolSprites({
    pool: level.sparks,
    texture: glow,
    columns: { x: 'x', y: 'y', vx: 'vx', vy: 'vy', scale: 'size', color: 'color' },
    anchor: 0.5,
    blendMode: 'add',
  });
  app.stage.addChild(sparkSprites);
}

const advance = fixedStep(() => {
  if (memory.ticks % TICKS_BETWEEN_ROCKETS === 0) {
    const { width, height } = app.screen;
    const color = SHOW_COLORS[(memory.ticks / TICKS_BETWEEN_ROCKETS) % SHOW_COLORS.length];
    level.launch(width * (0.1 + 0.8 * Math.random()), height * (0.2 + 0.35 * Math.random()), height, color);
  }
  level.tick();
  memory.endTick();
});

function drawRockets(secondsAhead: number): void {
  const { Motion } = level;
  const flying = level.flying();
  for (let index = 0; index < MAX_ROCKETS; index++) {
    const sprite = rocketSprites[index];
    sprite.visible = index < flying.length;
    if (!sprite.visible) continue;
    const eid = flying[index];
    sprite.position.set(Motion.x[eid], Motion.y[eid] + Motion.vy[eid] * secondsAhead);
  }
}

loadLevel();
app.ticker.add(() => {
  const secondsAhead = advance(performance.now());
  sparkSprites.timeOffset = secondsAhead; // The shader moves the sparks on from the last tick.
  drawRockets(secondsAhead);
});
attachHud({ memory, collapsed: innerWidth < 700 });

app.canvas.addEventListener('pointerdown', ({ x, y }) => level.launch(x, y, app.screen.height, YOUR_COLOR));
document.querySelector('button')?.addEventListener('click', loadLevel);

// For a look from the console.
Object.assign(window, { app, memory });

function createGlow(): Texture {
  const canvas = Object.assign(document.createElement('canvas'), { width: 24, height: 24 });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const gradient = context.createRadialGradient(12, 12, 2, 12, 12, 12);
  gradient.addColorStop(0, '#fff');
  gradient.addColorStop(0.3, '#fff5');
  gradient.addColorStop(1, '#fff0');
  context.fillStyle = gradient;
  context.fillRect(0, 0, 24, 24);
  return Texture.from(canvas);
}
