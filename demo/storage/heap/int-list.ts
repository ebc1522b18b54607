import type { IntList } from '../storage.js';

/** A list that keeps its array from tick to tick. */
export class ReusedList implements IntList {
  length = 0;
  private readonly values: number[] = [];

  push(value: number): void {
    this.values[this.length++] = value;
  }

  get(index: number): number {
    return this.values[index];
  }
}
