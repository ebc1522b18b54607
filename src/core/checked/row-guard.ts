import { MemoryCorruptionError } from '../errors.js';
import type { TypedArray } from '../typed-arrays.js';
import { findDamage, POISON, POISON_F64, poison, type Views } from './poison.js';

/** Checked mode for a `Pool`: the rows at or past its count hold poison, so a write to one shows. */
export class RowGuard {
  private damage: string | undefined = undefined;

  constructor(
    private readonly owner: string,
    private readonly arena: Views,
    private readonly columns: readonly [name: string, view: TypedArray][],
  ) {}

  /** Poisons the rows `from..to`. */
  seal(from: number, to: number): void {
    for (let index = 0; index < this.columns.length; index++) {
      const view = this.columns[index][1];
      const pattern = view.BYTES_PER_ELEMENT === 8 ? POISON_F64 : POISON;
      poison(this.arena, this.offsetOf(view, from), this.offsetOf(view, to), pattern);
    }
  }

  /** Notes whether the rows `from..to` still hold poison. */
  inspect(from: number, to: number): void {
    for (let index = 0; index < this.columns.length; index++) {
      const view = this.columns[index][1];
      const at = findDamage(this.arena, this.offsetOf(view, from), this.offsetOf(view, to));
      if (at < 0) continue;
      const row = Math.floor((at - this.offsetOf(view, 0)) / view.BYTES_PER_ELEMENT);
      this.damage ??= `row ${row} of "${this.columns[index][0]}"`;
    }
  }

  /** Throws for the first stray write since the previous call. */
  report(): void {
    const { damage } = this;
    this.damage = undefined;
    if (!damage) return;
    throw new MemoryCorruptionError(
      `${this.owner}: ${damage} was written at or past the count. Spawn first, and keep a handle across sweeps.`,
    );
  }

  private offsetOf(view: TypedArray, row: number): number {
    return view.byteOffset - this.arena.u8.byteOffset + row * view.BYTES_PER_ELEMENT;
  }
}
