import type { Game } from '../game/game.js';
import { requireWhole } from '../game/options.js';
import { FULL_CHARGE } from '../game/rewind.js';
import { isOver } from '../game/state.js';

const KEY = 'framemem-demo-saved-run';

/** What the browser keeps, as JSON. Later releases must go on reading it. */
interface Stored {
  /** A snapshot's bytes, in base64. They have a version and a checksum of their own. */
  snapshot: string;
  rewindCharge: number;
}

function storedText(): string | null {
  try {
    return localStorage.getItem(KEY);
  } catch {
    // Storage is blocked, so nothing was kept.
    return null;
  }
}

/** The run that Continue goes on with. It is in `localStorage`, because a closing tab waits for nothing else. */
export class SavedRun {
  /** Where the run is, if there is one. */
  level: number | undefined = undefined;
  /** Why it could not be read or written, for the player. */
  problem = '';

  constructor(private readonly game: Game) {}

  /** Puts the run into the game, or returns false. One that cannot be read stays stored until the next save. */
  load(): boolean {
    const { game } = this;
    const text = storedText();
    this.level = undefined;
    if (text === null) return false;
    try {
      const { snapshot, rewindCharge }: Stored = JSON.parse(text);
      const charge = requireWhole('rewindCharge', rewindCharge, FULL_CHARGE);
      game.loadBytes(Uint8Array.from(atob(snapshot), (letter) => letter.charCodeAt(0)));
      game.rewind.charge = charge;
      this.level = game.state.level;
      return true;
    } catch (error) {
      this.problem = 'Your saved game cannot be read. The high score is safe.';
      console.warn(error);
      return false;
    }
  }

  /** A run that is over leaves nothing to go on with. */
  save(): void {
    const { game } = this;
    const snapshot = btoa(Array.from(game.toBytes(), (byte) => String.fromCharCode(byte)).join(''));
    const stored: Stored = { snapshot, rewindCharge: game.rewind.charge };
    try {
      if (isOver(game.state)) localStorage.removeItem(KEY);
      else localStorage.setItem(KEY, JSON.stringify(stored));
      this.level = isOver(game.state) ? undefined : game.state.level;
      this.problem = '';
    } catch {
      this.problem = 'The browser did not let this game be saved.';
    }
  }
}
