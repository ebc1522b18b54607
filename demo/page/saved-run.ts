import type { Game } from '../game/game.js';
import { requireWhole } from '../game/options.js';
import { FULL_CHARGE } from '../game/rewind.js';
import type { HighScore } from './high-score.js';
import { readJson, readText, removeText, writeText } from './storage.js';
import { RUN_KEY, type StoredRun, storedRuns } from './stored-runs.js';

/** In `sessionStorage`, which a reload keeps: the key of this tab's run. */
const OWN_RUN = 'framemem-demo-own-run';
/** Of runs that can go on, and of those that are over. */
const MOST_RUNS = 8;

/** This tab's run in the browser's storage, and the one that Continue goes on with. */
export class SavedRun {
  /** Where the run to continue is, if there is one. */
  level: number | undefined = undefined;
  /** Why it could not be read or written, for the player. */
  problem = '';
  /** The stored run that this game came from or was last saved as, and its text then. */
  private own: { key: string; text: string | undefined } | undefined = undefined;
  private unreadable: string[] = [];

  constructor(
    private readonly game: Game,
    private readonly highScore: HighScore,
  ) {}

  /** Puts this tab's run into the game, or else the newest, or returns false. One that cannot be read stays until the next save. */
  load(): boolean {
    const runs = storedRuns().filter(({ isOver }) => !isOver);
    const own = runs.filter(({ key }) => key === readText(OWN_RUN, 'sessionStorage'));
    this.level = this.own = undefined;
    for (const { key, snapshot, rewindCharge } of new Set([...own, ...runs])) {
      try {
        const charge = requireWhole('rewindCharge', rewindCharge as number, FULL_CHARGE);
        this.game.loadBytes(Uint8Array.from(atob(snapshot as string), (letter) => letter.charCodeAt(0)));
        this.game.rewind.charge = charge;
      } catch (error) {
        this.problem = 'Your saved game cannot be read. The high score is safe.';
        this.unreadable.push(key);
        console.warn(error);
        continue;
      }
      this.own = { key, text: readText(key) };
      this.level = this.game.state.level;
      return true;
    }
    return false;
  }

  save(): void {
    const { game } = this;
    const snapshot = btoa(Array.from(game.toBytes(), (byte) => String.fromCharCode(byte)).join(''));
    this.write({ snapshot, rewindCharge: game.rewind.charge });
  }

  /** Stores the score, and keeps what was saved of the run before. */
  saveScore(): void {
    const key = this.ownKey();
    this.write(key ? (readJson(key) as StoredRun) : { isOver: true });
  }

  /** Stores the score, and leaves nothing to go on with. */
  saveResult(): void {
    this.write({ isOver: true });
  }

  /** Makes the stored score final. After a last death, it is ahead of the save that is stored with it. */
  submitScore(): void {
    const key = this.ownKey();
    if (key) this.submitScoreOf(key);
  }

  /** The game is no longer that run. Unless it is `kept`, only its score is left. */
  leave(kept: boolean): void {
    const key = this.ownKey();
    if (key && !kept) this.remove(key);
    this.own = undefined;
  }

  /** Undefined if another tab has gone on with the run since, which makes it that tab's. */
  private ownKey(): string | undefined {
    return this.own && readText(this.own.key) === this.own.text ? this.own.key : undefined;
  }

  private write(run: StoredRun): void {
    const savedAt = Date.now();
    const key = this.ownKey() ?? `${RUN_KEY} ${savedAt} ${Math.random()}`;
    const text = JSON.stringify({ ...run, score: this.highScore.pending, savedAt } satisfies StoredRun);
    const isKept = writeText(key, text);
    this.problem = isKept ? '' : 'The browser did not let this game be saved.';
    if (!isKept) return;
    this.own = { key, text };
    writeText(OWN_RUN, key, 'sessionStorage');
    for (const unreadable of this.unreadable.splice(0)) this.remove(unreadable);
    for (const isOver of [false, true]) {
      const alike = storedRuns().filter((other) => Boolean(other.isOver) === isOver);
      for (const oldest of alike.slice(MOST_RUNS)) this.remove(oldest.key);
    }
  }

  private remove(key: string): void {
    this.submitScoreOf(key);
    removeText(key);
  }

  private submitScoreOf(key: string): void {
    this.highScore.submit((readJson(key) as StoredRun | undefined)?.score ?? 0);
  }
}
