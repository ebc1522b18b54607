import type { List } from '../containers/list.js';

/** Gathers the picks of one call, so that a list which cannot hold them all is left as it was. */
export class PickCollector {
  /** Grows to the most rows that one call has picked. */
  private rows = new Int32Array(1024);
  private count = 0;

  clear(): void {
    this.count = 0;
  }

  take(picked: Int32Array, count: number): void {
    const start = this.count;
    this.count += count;
    if (this.count > this.rows.length) {
      const larger = new Int32Array(2 * this.count);
      larger.set(this.rows);
      this.rows = larger;
    }
    const { rows } = this;
    for (let index = 0; index < count; index++) rows[start + index] = picked[index];
  }

  /** Replaces the list's content, and returns its length. */
  moveTo(list: List<Int32Array>): number {
    const { rows, count } = this;
    const start = list.overwrite(count);
    const { elements } = list;
    for (let index = 0; index < count; index++) elements[start + index] = rows[index];
    return count;
  }
}
