import { attachHud } from 'framemem/hud';
import { Game } from './game/game.js';
import { readAddress } from './page/address.js';
import { Clock } from './page/clock.js';
import { byId, copyTemplates } from './page/dom.js';
import { Controls } from './page/input/controls.js';
import { Panel } from './page/panel.js';
import { RewindMeter } from './page/rewind-meter.js';
import { ScoreLine } from './page/score-line.js';
import { Screens } from './page/screens.js';
import { Session } from './page/session.js';
import { Sound } from './page/sound/sound.js';
import { Shake } from './view/shake.js';
import { Stage } from './view/stage.js';

function showProblems(problems: readonly string[]): void {
  const warning = byId('address-warning');
  byId('problems').textContent = problems.join('\n');
  warning.hidden = problems.length === 0;
  byId('dismiss-button').addEventListener('click', () => warning.remove());
}

async function start(): Promise<void> {
  copyTemplates();
  const address = readAddress(location.search);
  showProblems(address.problems);
  const game = new Game({ ...address, autoplay: true });
  const canvas = byId<HTMLCanvasElement>('canvas');
  const stage = await Stage.create(canvas, game);
  if (!stage) {
    document.body.dataset.screen = 'no-webgl';
    return;
  }

  const hud = attachHud({ memory: game.memory, parent: byId('hud') });
  const { recorder } = hud;
  const session = new Session(game, address.seed, address.autoplay);
  const screens = new Screens(game, session, recorder);
  const scoreLine = new ScoreLine(game);
  const rewindMeter = new RewindMeter(game);
  const panel = new Panel(game, recorder);
  const sound = new Sound(byId('mute-button'));
  const shake = new Shake(canvas);
  const clock = new Clock();
  const controls = new Controls(game, session, {
    confirm: () => session.confirm(),
    back: () => session.back(),
    togglePause: () => session.togglePause(),
    switchMode: () => panel.switchMode(),
    toggleMute: () => sound.toggleMute(),
  });
  canvas.addEventListener('webglcontextlost', () => session.setContextLost(true));
  canvas.addEventListener('webglcontextrestored', () => session.setContextLost(false));

  const frame = (nowMs: number): void => {
    recorder.beginFrame(nowMs);
    controls.beforeFrame();
    const ticks = session.isStopped ? clock.skip(nowMs) : clock.advance(nowMs);

    recorder.begin('update');
    for (let tick = 0; tick < ticks; tick++) {
      if (!game.autoplay) controls.beforeTick();
      game.tick();
    }
    recorder.end();

    recorder.begin('draw');
    stage.draw(clock.offsetTicks);
    recorder.end();

    session.update();
    screens.update();
    scoreLine.update();
    rewindMeter.update();
    shake.update(game.effects.cues, ticks);
    sound.update(!game.autoplay && !session.isStopped, game);
    game.effects.cues = 0;
    recorder.endFrame();
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);

  // For the console, and for tests.
  Object.assign(globalThis, { demo: { game, session, hud } });
}

start();
