const KEY = 'framemem-demo-high-score';

/** The best score on this browser. Where storage is blocked or full, it lasts for the visit. */
export class HighScore {
  private best = 0;

  constructor() {
    this.load();
  }

  get value(): number {
    return this.best;
  }

  submit(score: number): void {
    // Another tab may have done better in the meantime.
    this.load();
    if (score <= this.best) return;
    this.best = score;
    try {
      localStorage.setItem(KEY, String(score));
    } catch {
      // Kept in `best`.
    }
  }

  private load(): void {
    try {
      const text = localStorage.getItem(KEY) ?? '';
      if (/^\d{1,9}$/.test(text)) this.best = Math.max(this.best, Number(text));
    } catch {
      // Nothing was kept.
    }
  }
}
