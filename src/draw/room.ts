const MIN_ROWS = 256;
/** The widest and highest texture that every GPU in use allows. */
const MAX_SIDE = 4096;
/** Bursts come and go, so the room shrinks only after this many draws in a row have left it three quarters empty. */
const DRAWS_BEFORE_SHRINKING = 300;

/**
 * How many rows the GPU's copy of a batch has space for. As a texture that copy is `width` words wide, and each plane
 * takes `lines` lines of it.
 */
export class Room {
  rows = MIN_ROWS;
  /** A power of two. */
  width = MIN_ROWS;
  lines = 1;
  private roomyDraws = 0;

  constructor(
    private readonly owner: string,
    private readonly planeCount: number,
  ) {}

  /** Called before each draw. Returns whether the room has changed. Throws a `RangeError` if `count` rows cannot fit. */
  fit(count: number, mayShrink: boolean): boolean {
    if (count <= this.rows && !mayShrink) return false;
    this.roomyDraws = this.rows > MIN_ROWS && count * 4 <= this.rows ? this.roomyDraws + 1 : 0;
    if (count <= this.rows && this.roomyDraws < DRAWS_BEFORE_SHRINKING) return false;
    this.resize(count);
    return true;
  }

  /** Leaves at most a quarter to spare, because some engines upload a texture only as a whole. */
  private resize(count: number): void {
    const most = Math.floor(MAX_SIDE / this.planeCount) * MAX_SIDE;
    if (count > most) {
      throw new RangeError(
        `${this.owner} cannot draw ${count} rows: with these roles the limit is ${most}. Split them among tables.`,
      );
    }
    let step = MIN_ROWS;
    while (step * 8 <= count) step *= 2;
    this.rows = Math.min(Math.max(1, Math.ceil(count / step)) * step, most);
    this.width = Math.min(step, MAX_SIDE);
    this.lines = this.rows / this.width;
    this.roomyDraws = 0;
  }
}
