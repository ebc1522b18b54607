import type { Recorder } from 'framemem/profiler';
import { LEVELS } from '../game/content/levels.js';
import type { Game } from '../game/game.js';
import type { Scene } from '../game/scene.js';
import { Phase, type State } from '../game/state.js';
import { seconds } from '../game/units.js';
import { byId, dropFocus, findAll, formatCount } from './dom.js';
import type { Screen, Session } from './session.js';

const LEVEL_BANNER_TICKS = seconds(2.5);
const FADE_IN_MS = 500;
/** The methods of `Session` that a button may name in its `data-action`. */
const ACTIONS = [
  'confirm',
  'continueRun',
  'restart',
  'retryLevel',
  'watch',
  'showGuide',
  'quit',
  'togglePause',
  'back',
] as const;

type Banner = 'none' | 'level' | 'warning' | 'clear' | 'lost' | 'won';

function bannerOf({ phase, phaseTicks }: State): Banner {
  if (phase === Phase.Waves) return phaseTicks < LEVEL_BANNER_TICKS ? 'level' : 'none';
  if (phase === Phase.Warning) return 'warning';
  if (phase === Phase.LevelClear) return 'clear';
  if (phase === Phase.Boss) return 'none';
  return phase === Phase.Victory ? 'won' : 'lost';
}

function wordsOf(banner: Banner, level: number): [small: string, large: string] {
  const { name, bossName } = LEVELS[level];
  if (banner === 'level') return [`Level ${level + 1}`, name];
  if (banner === 'warning') return [`The ${bossName} is coming`, 'Warning'];
  if (banner === 'clear') return [`The ${bossName} is down`, 'Level clear'];
  return ['', banner === 'won' ? 'Victory' : banner === 'lost' ? 'Game over' : ''];
}

function fillAll(selector: string, text: string): void {
  for (const element of findAll(selector)) element.textContent = text;
}

/** On a new screen Enter means its main button, and Tab starts from its first. */
function resetFocus(screen: Screen): void {
  dropFocus();
  // In a frame, this would take the focus back from the page that the player has just turned to.
  if (document.hasFocus()) document.getElementById(screen)?.focus();
}

/** The menus and banners over the field. It touches the page only when one of them changes. */
export class Screens {
  private screen: Screen | undefined = undefined;
  private banner: Banner | undefined = undefined;
  private level = -1;
  private scene: Scene | undefined = undefined;
  private savedLevel: number | undefined = undefined;

  constructor(
    private readonly game: Game,
    private readonly session: Session,
    private readonly recorder: Recorder,
  ) {
    for (const action of ACTIONS) {
      for (const button of findAll(`[data-action=${action}]`))
        button.addEventListener('click', () => session[action]());
    }
    byId('reload-button').addEventListener('click', () => location.reload());
  }

  update(): void {
    const { state } = this.game;
    if (this.session.screen !== this.screen || this.session.savedRun.level !== this.savedLevel) this.showScreen(state);
    const banner = bannerOf(state);
    if (banner !== this.banner || state.level !== this.level) this.showBanner(banner, state.level);
    // Not whenever the banner shows, because a rewind can bring that back.
    if (this.game.scene !== this.scene && banner === 'level') this.beginLevel(state.level);
    this.scene = this.game.scene;
  }

  private showScreen({ score, level }: State): void {
    const { screen, highScore, scoreToBeat } = this.session;
    this.screen = screen;
    document.body.dataset.screen = screen;
    byId('game').inert = byId('side').inert = screen === 'guide';
    byId('pause-button').ariaPressed = String(screen === 'paused');
    byId('retry-level').hidden = level === 0;
    this.showSavedRun();
    fillAll('.final-score', formatCount(score));
    fillAll('.high-score', `High score ${formatCount(highScore.value)}`);
    if (score > scoreToBeat && score === highScore.value) fillAll('.result .high-score', 'New high score');
    resetFocus(screen);
  }

  /** Where there is a run to go on with, that is the title's main button. */
  private showSavedRun(): void {
    const { level, problem } = this.session.savedRun;
    this.savedLevel = level;
    byId('game').classList.toggle('has-save', level !== undefined);
    byId('saved-level').textContent = `level ${(level ?? 0) + 1}`;
    fillAll('.save-problem', problem);
  }

  private showBanner(banner: Banner, level: number): void {
    this.banner = banner;
    this.level = level;
    const [small, large] = wordsOf(banner, level);
    byId('banner').dataset.kind = banner;
    byId('banner-small').textContent = small;
    byId('banner-large').textContent = large;
    byId('boss-name').textContent = LEVELS[level].bossName;
  }

  private beginLevel(level: number): void {
    byId('canvas').animate({ opacity: [0, 1] }, FADE_IN_MS);
    this.recorder.mark(`Level ${level + 1}`);
  }
}
