import { FrameMemory, packColor } from 'framemem';
import { attachHud } from 'framemem/hud';
import { PoolSprites } from 'framemem/pixi';
import { Application, Texture } from 'pixi.js';
import { buildFireworks } from './fireworks.js';
import { fixedStep } from './fixed-step.js';
import { paintGlow } from './glow.js';

const SHOW_COLORS = [0xff4a6e, 0xffb030, 0x40a8ff, 0xb060ff].map((rgb) => packColor(rgb));
const YOUR_COLOR = packColor(0x30ff70);
const TICKS_BETWEEN_ROCKETS = 24;

const app = new Application();
await app.init({ resizeTo: window, background: 0x070918, resolution: devicePixelRatio, autoDensity: true });
document.body.prepend(app.canvas);

const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 20 });
const glow = Texture.from(paintGlow());

let level: ReturnType<typeof buildFireworks>;
let sprites: PoolSprites[];

function loadLevel(): void {
  memory.unloadLevel(); // The last level's world, pools, formulas and PoolSprites all end here.
  level = buildFireworks(memory.level);
  const motion = { x: 'x', y: 'y', vx: 'vx', vy: 'vy' } as const;
  const look = { texture: glow, anchor: 0.5, blendMode: 'add' } as const;
  sprites = [
    new PoolSprites({ pool: level.rocketRows, columns: motion, ...look }),
    new PoolSprites({ pool: level.sparks, columns: { ...motion, scale: 'size', color: 'color' }, ...look }),
  ];
  app.stage.addChild(...sprites);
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

loadLevel();
app.ticker.add(() => {
  const secondsAhead = advance(performance.now());
  for (let index = 0; index < sprites.length; index++) sprites[index].timeOffset = secondsAhead;
});
attachHud({ memory, collapsed: innerWidth < 700 });

app.canvas.addEventListener('pointerdown', ({ x, y }) => level.launch(x, y, app.screen.height, YOUR_COLOR));
document.querySelector('button')?.addEventListener('click', loadLevel);

// For a look from the console.
Object.assign(window, { app, memory });
