import type { Game } from '../game/game.js';
import { MAX_SEED } from '../game/options.js';
import { isOver, Phase } from '../game/state.js';
import { seconds } from '../game/units.js';
import { HighScore } from './high-score.js';

/** The bot plays behind `title`, and in full view in `watching`. */
export type Screen = 'title' | 'watching' | 'playing' | 'paused' | 'game-over' | 'victory';

/** Lets the last explosion finish, and keeps a held fire button from skipping the result. */
const RESULT_DELAY_TICKS = seconds(1);

/** Which screen shows, and what leads from one to the next. */
export class Session {
  screen: Screen;
  readonly highScore = new HighScore();
  /** The high score when this game began. */
  scoreToBeat = 0;

  constructor(
    private readonly game: Game,
    private readonly fixedSeed: number | undefined,
    watching: boolean,
  ) {
    this.screen = watching ? 'watching' : 'title';
  }

  /** Enter, Start, or the screen's main button. */
  confirm(): void {
    if (this.screen === 'paused') this.screen = 'playing';
    else if (this.screen !== 'playing') this.restart();
  }

  restart(): void {
    this.saveScore();
    this.scoreToBeat = this.highScore.value;
    this.game.autoplay = false;
    this.game.restart(this.fixedSeed ?? Math.floor(Math.random() * MAX_SEED));
    this.screen = 'playing';
  }

  /** A new game, with no score, that starts in the level where the last one ended. */
  retryLevel(): void {
    const { level } = this.game.state;
    this.restart();
    this.game.loadLevel(level);
    this.game.state.power = level + 1;
  }

  watch(): void {
    this.screen = 'watching';
  }

  quit(): void {
    this.saveScore();
    this.game.autoplay = true;
    this.game.restart();
    this.screen = 'title';
  }

  pause(): void {
    if (this.screen !== 'playing') return;
    this.saveScore();
    this.screen = 'paused';
  }

  /** Escape, P, or the pause button. */
  back(): void {
    if (this.screen === 'playing') this.pause();
    else if (this.screen === 'paused') this.screen = 'playing';
    else if (this.screen === 'watching') this.screen = 'title';
    else if (this.screen !== 'title') this.quit();
  }

  /** Call it after each frame's ticks. */
  update(): void {
    const { state } = this.game;
    if (this.screen !== 'playing' || !isOver(state) || state.phaseTicks < RESULT_DELAY_TICKS) return;
    this.saveScore();
    this.screen = state.phase === Phase.Victory ? 'victory' : 'game-over';
  }

  private saveScore(): void {
    // Not the bot's, nor what stray missiles add once the result is shown.
    if (this.screen === 'playing' || this.screen === 'paused') this.highScore.submit(this.game.state.score);
  }
}
