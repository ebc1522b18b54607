import type { Game } from '../game/game.js';
import { MAX_SEED } from '../game/options.js';
import { isOver, Phase } from '../game/state.js';
import { seconds } from '../game/units.js';
import { HighScore } from './high-score.js';
import { SavedRun } from './saved-run.js';

/** The bot plays behind `title`, and in full view in `watching`. */
type Place = 'title' | 'watching' | 'playing' | 'paused' | 'game-over' | 'victory';
/** A cover stops the game and hides the player's place, which is still there afterwards. */
type Cover = 'guide' | 'context-lost';
export type Screen = Place | Cover;

/** Lets the last explosion finish, and keeps a held fire button from skipping the result. */
const RESULT_DELAY_TICKS = seconds(1);

/** Which screen shows, and what leads from one to the next. */
export class Session {
  readonly highScore = new HighScore();
  readonly savedRun: SavedRun;
  /** The high score when this game began. */
  scoreToBeat = 0;
  private place: Place;
  private cover: Cover | undefined = undefined;
  /** The level in which the run was last stored, or undefined if it must be stored again. */
  private storedLevel: number | undefined = 0;

  constructor(
    private readonly game: Game,
    private readonly fixedSeed: number | undefined,
    watching: boolean,
  ) {
    this.place = watching ? 'watching' : 'title';
    this.savedRun = new SavedRun(game, this.highScore);
    this.handToBot();
  }

  get screen(): Screen {
    return this.cover ?? this.place;
  }

  /** Whether the game's time stands still. */
  get isStopped(): boolean {
    return this.cover !== undefined || this.place === 'paused';
  }

  /** Enter, Start, or the screen's main button. */
  confirm(): void {
    if (this.isStopped) this.back();
    else if (this.game.autoplay && this.savedRun.level !== undefined) this.continueRun();
    else if (this.place !== 'playing') this.restart();
  }

  restart(): void {
    this.leaveRun(false);
    this.game.restart(this.fixedSeed ?? Math.floor(Math.random() * MAX_SEED));
    this.takeOver('playing');
  }

  /** The run comes back paused, because a bullet may be a tick away. */
  continueRun(): void {
    if (!this.savedRun.load()) return;
    this.savedRun.submitScore();
    this.takeOver('paused');
  }

  /** A new game, with no score, that starts in the level where the last one ended. */
  retryLevel(): void {
    const { level } = this.game.state;
    this.restart();
    this.game.loadLevel(level);
    this.game.state.power = level + 1;
  }

  watch(): void {
    this.place = 'watching';
  }

  quit(): void {
    this.leaveRun(this.mayGoOn);
    this.handToBot();
    this.place = 'title';
  }

  pause(): void {
    if (this.place === 'playing') this.place = 'paused';
    // Also if it was paused already, since another tab may have taken the run over and ended it.
    if (this.place === 'paused') this.store();
  }

  /** P, or the pause button. It never dismisses another screen. */
  togglePause(): void {
    if (this.screen === 'paused') this.place = 'playing';
    else this.pause();
  }

  /** Escape, or a gamepad's B. */
  back(): void {
    const { screen } = this;
    if (screen === 'guide') this.cover = undefined;
    else if (screen === 'watching') this.place = 'title';
    else if (screen === 'game-over' || screen === 'victory') this.quit();
    else this.togglePause();
  }

  showGuide(): void {
    this.cover = 'guide';
  }

  /** Nobody can play what is not drawn. When the picture is back, a fight waits on the pause screen. */
  setContextLost(isLost: boolean): void {
    this.pause();
    this.cover = isLost ? 'context-lost' : undefined;
  }

  /** Call it after each frame's ticks. */
  update(): void {
    const { state, rewind } = this.game;
    if (this.place === 'game-over' && state.phaseTicks < RESULT_DELAY_TICKS) {
      // A rewind has taken the game back to before its result.
      this.place = 'playing';
      this.storedLevel = undefined;
    }
    if (this.place !== 'playing' || rewind.isActive) return;
    if (isOver(state) && state.phaseTicks >= RESULT_DELAY_TICKS) {
      this.place = state.phase === Phase.Victory ? 'victory' : 'game-over';
      this.store();
    } else if (state.level !== this.storedLevel && !isOver(state)) {
      // A browser that is killed gives no warning, so each level's start is stored too. No rewind reaches back past it.
      this.store();
      if (this.storedLevel !== undefined) this.highScore.submit();
      this.storedLevel = state.level;
    }
  }

  private store(): void {
    const { game, savedRun } = this;
    this.highScore.pending = game.state.score;
    if (!isOver(game.state)) savedRun.save();
    else if (this.mayGoOn) savedRun.saveScore();
    else savedRun.saveResult();
  }

  /** A last ship that was lost just before a pause can still be won back. */
  private get mayGoOn(): boolean {
    return !isOver(this.game.state) || (this.place === 'paused' && this.game.canUndoDeath);
  }

  /** Makes the player's score final. A run that the bot's game stands in front of is always kept. */
  private leaveRun(kept: boolean): void {
    this.highScore.submit();
    this.savedRun.leave(kept || this.game.autoplay);
  }

  /** Loading a run is the only way to know that it loads. The bot then gets a game of its own. */
  private handToBot(): void {
    const { game } = this;
    const { seed } = game.state;
    if (this.savedRun.load() || this.savedRun.problem || !game.autoplay) game.restart(seed);
    game.autoplay = true;
  }

  private takeOver(place: Place): void {
    this.highScore.pending = this.game.state.score;
    // No rewind reaches back past this point.
    this.highScore.submit();
    this.scoreToBeat = this.highScore.value;
    this.storedLevel = this.game.state.level;
    this.game.autoplay = false;
    this.place = place;
  }
}
