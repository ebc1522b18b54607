import { readText, writeText } from './storage.js';
import { storedRuns } from './stored-runs.js';

const KEY = 'framemem-demo-high-score';

/** 0 for anything that is no score. */
const scoreIn = (value: unknown): number => (/^\d{1,9}$/.test(String(value)) ? Number(value) : 0);

/**
 * The best score on this browser. Where storage is blocked or full, it lasts for the visit.
 * A score that a rewind could still undo is kept only with its run, and comes here once it is final.
 */
export class HighScore {
  /** This tab's score at its last save. */
  pending = 0;
  private best = 0;

  get value(): number {
    return Math.max(this.final, this.pending, ...storedRuns().map(({ score }) => scoreIn(score)));
  }

  /** Makes a score final. */
  submit(score: unknown = this.pending): void {
    if (scoreIn(score) <= this.final) return;
    this.best = scoreIn(score);
    writeText(KEY, String(this.best));
  }

  /** Read each time, since another tab may have done better. */
  private get final(): number {
    return Math.max(this.best, scoreIn(readText(KEY)));
  }
}
