import { Snapshot } from 'framemem';
import { attachHud } from 'framemem/hud';
import { PoolSprites } from 'framemem/pixi';
import { Application, Texture } from 'pixi.js';
import { paintGlow } from './glow.js';
import { buildLiquid, HEIGHT, WIDTH } from './liquid.js';
import { Mailbox } from './mailbox.js';

const footer = document.querySelector('footer') as HTMLElement;
const status = document.querySelector('output') as HTMLOutputElement;
if (!crossOriginIsolated) {
  status.value = 'Shared memory needs the COOP and COEP headers, on localhost or HTTPS. Use npm run examples.';
  throw new Error(status.value);
}

// The page builds the same level as the worker, so that the saves have a place to go. It never runs a tick.
const { memory, drops } = buildLiquid();
const snapshot = new Snapshot(memory.level);
snapshot.save(); // No drop comes or goes, so every save is as long as this one.
const buffer = Mailbox.createBuffer(snapshot.byteLength);
const mailbox = new Mailbox(buffer, 'reader');
const pointer = new Int32Array(new SharedArrayBuffer(12));
const worker = new Worker(new URL('./liquid-worker.ts', import.meta.url), { type: 'module' });
worker.postMessage({ buffer, pointer });

const app = new Application();
await app.init({ resizeTo: window, background: 0x070918, resolution: devicePixelRatio, autoDensity: true });
document.body.prepend(app.canvas);
const sprites = new PoolSprites({
  pool: drops,
  texture: Texture.from(paintGlow()),
  columns: { x: 'x', y: 'y', color: 'color' },
  anchor: 0.5,
  blendMode: 'add',
});
app.stage.addChild(sprites);

let loaded = 0;
app.ticker.add(() => {
  if (!mailbox.take(snapshot)) return;
  snapshot.restore();
  loaded++;
});
attachHud({ memory, collapsed: innerWidth < 700 });

const report = setInterval(() => {
  status.value = `${loaded} saves of ${Math.round(snapshot.byteLength / 1000)} kB loaded`;
}, 500);
worker.addEventListener('error', ({ message }) => {
  clearInterval(report);
  status.value = `The worker failed: ${message ?? 'it did not load'}`;
});

function fitWindow(): void {
  const floor = innerHeight - footer.offsetHeight;
  sprites.scale = Math.min(innerWidth / WIDTH, floor / HEIGHT);
  sprites.position.set((innerWidth - sprites.scale.x * WIDTH) / 2, floor - sprites.scale.y * HEIGHT);
}
addEventListener('resize', fitWindow);
new ResizeObserver(fitWindow).observe(footer);

function stir(event: PointerEvent): void {
  const { x, y } = sprites.toLocal(event);
  pointer.set([event.buttons > 0 ? 1 : 0, x, y]);
}
for (const type of ['pointerdown', 'pointermove', 'pointerup'] as const) app.canvas.addEventListener(type, stir);
app.canvas.addEventListener('pointerleave', () => pointer.fill(0));

// For a look from the console.
Object.assign(window, { app, memory, drops });
