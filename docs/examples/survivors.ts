import { Buffer } from 'buffer';
import { FrameMemory, Snapshot } from 'framemem';
import { attachHud } from 'framemem/hud';
import { Application } from 'pixi.js';
import { fixedStep, TICK_SECONDS } from './fixed-step.js';
import { paintAtlas } from './survivors/atlas.js';
import { listenToControls } from './survivors/controls.js';
import { buildGame, LEVEL_BYTES } from './survivors/game.js';
import { say, showStatus } from './survivors/status.js';
import { buildView } from './survivors/view.js';

const SAVE_KEY = 'framemem-survivors';

const app = new Application();
await app.init({ resizeTo: window, background: 0x10151c, resolution: devicePixelRatio, autoDensity: true });
document.body.prepend(app.canvas);

const memory = new FrameMemory({ frameBytes: 0, levelBytes: LEVEL_BYTES });
const game = buildGame(memory.level);
const { health } = game.tables.players.columns;
const draw = buildView(app, game.tables, paintAtlas());
const toward = listenToControls(app.canvas);

const [start, saved] = [new Snapshot(memory.level), new Snapshot(memory.level)];
start.save();

const advance = fixedStep(() => {
  if (health[0] <= 0) return;
  game.tick(toward.x, toward.y);
  memory.endTick();
  if (health[0] <= 0) say('The horde got you. Load, or restart.');
});

app.ticker.add(() => {
  const share = advance(performance.now()) / TICK_SECONDS;
  draw(health[0] > 0 ? share - 1 : 0);
  showStatus(game.tables);
});
attachHud({ memory, collapsed: true });

/** Each returns what to tell the player. */
const actions: Record<string, () => string> = {
  save() {
    if (health[0] <= 0) return 'It is too late to save. Load, or restart.';
    saved.save();
    localStorage.setItem(SAVE_KEY, Buffer.from(saved.toBytes()).toString('base64'));
    return 'Saved.';
  },
  load() {
    const text = localStorage.getItem(SAVE_KEY);
    if (text === null) return 'There is no save yet.';
    saved.fromBytes(Buffer.from(text, 'base64'));
    saved.restore();
    return 'Loaded.';
  },
  restart() {
    start.restore();
    return 'Here they come again.';
  },
};

for (const [id, act] of Object.entries(actions)) {
  const button = document.getElementById(id) as HTMLElement;
  // A browser makes no click from a tap while another finger is steering.
  button.addEventListener('touchend', ({ touches }) => touches.length > 0 && button.click());
  button.addEventListener('click', () => {
    try {
      say(act());
    } catch (error) {
      say(`Could not ${id}: ${(error as Error).message}`);
    }
  });
}

// For a look from the console.
Object.assign(window, { app, memory, game });
