import { impossibleState, SnapshotError } from '../../../core/snapshots/errors.js';
import type { Load, SavedArrays } from '../../../core/snapshots/saveable.js';
import type { WorldState } from '../../world-state.js';
import { Decoder } from '../decoder.js';
import { Encoder } from '../encoder.js';
import { ID_FIELDS, symbolNameOf } from '../layout.js';
import { adoptStores } from './stores.js';

/** A world's arrays on their way from a file to a save. Each is taken once, so that none can be dropped unnoticed. */
export class Intake {
  /** The arrays of the save. */
  readonly adopted: SavedArrays = new Map();
  /** Writes records again, with the symbols of the world as it is built now. */
  readonly encoder = new Encoder();
  readonly idCount: number;
  /** The file's arrays that have not found their place yet. */
  readonly left: SavedArrays;
  private readonly symbols: unknown[];

  constructor(
    readonly world: WorldState,
    saved: SavedArrays,
    readonly load: Load,
  ) {
    this.left = new Map(saved);
    const { columns, meaningOf } = adoptStores(world, this.left, load);
    this.symbols = this.readSymbols(meaningOf);
    this.idCount = this.readIdCount();
    for (const [field, values] of columns) {
      this.require(values.length <= this.idCount + 1);
      this.adopted.set(field, values);
    }
  }

  get fieldsLeft(): string[] {
    return [...this.left.keys()];
  }

  require(condition: boolean): void {
    if (!condition) throw impossibleState(this.world.label);
  }

  misfit(reason: string): SnapshotError {
    return new SnapshotError(`The bytes do not fit ${this.world.label}: ${reason}.`);
  }

  /** Takes one of the library's own fields. */
  take(field: string): Int32Array {
    const array = this.left.get(field) ?? [];
    this.left.delete(field);
    this.require(array instanceof Int32Array || array.length === 0);
    return array instanceof Int32Array ? array : new Int32Array(0);
  }

  /** Takes one that needs no change. */
  keep(field: string): Int32Array {
    const array = this.take(field);
    this.adopted.set(field, array);
    return array;
  }

  /** Takes an array of records. */
  decode(field: string): Decoder {
    return new Decoder(this.take(field), this.symbols, this.idCount, this.world.label);
  }

  /** Makes a field of what `encoder` has written since the last one. */
  flush(field: string): void {
    this.adopted.set(field, this.encoder.take());
  }

  requireAllTaken(): void {
    this.require([...this.left.values()].every(({ length }) => length === 0));
  }

  private readSymbols(meaningOf: (name: string) => unknown): unknown[] {
    const fields = this.fieldsLeft.filter((field) => symbolNameOf(field) !== undefined);
    const symbols = new Array(fields.length).fill(undefined);
    for (const field of fields) {
      const [number] = this.take(field);
      const name = symbolNameOf(field) as string;
      this.require(number in symbols && symbols[number] === undefined);
      symbols[number] = meaningOf(name);
    }
    return symbols;
  }

  private readIdCount(): number {
    const [count = 0, ...more] = this.take(ID_FIELDS.count).subarray(0, 2);
    const { maxEntities } = this.world;
    this.require(count >= 0 && more.length === 0);
    if (count > maxEntities) {
      throw this.misfit(`they have ${count} entity ids, and maxEntities is ${maxEntities}. Raise it`);
    }
    this.adopted.set(ID_FIELDS.count, Int32Array.of(count));
    return count;
  }
}
