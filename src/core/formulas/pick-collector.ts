import type { List } from '../containers/list.js';

/** Gathers the picks of one call, so that a list which cannot hold them all is left as it was. */
export class PickCollector {
  /** Grows to the most rows that one call has picked. */
  private rows = new Int32Array(1024);
  private count = 0;

  start(list: List<Int32Array>): this {
    if (list?.type !== Int32Array)
      throw new TypeError('collectWithin() needs a List of Int32Array as its last argument.');
    this.count = 0;
    return this;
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

  finish(list: List<Int32Array>): number {
    const { rows, count } = this;
    const start = list.overwrite(count);
    const { elements } = list;
    for (let index = 0; index < count; index++) elements[start + index] = rows[index];
    return count;
  }
}
