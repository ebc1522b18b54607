import type { SavedArrays } from '../../../core/arena/saveable.js';
import { impossibleState, SnapshotError } from '../../../core/snapshots/errors.js';
import { type ArrayType, type TypedArray, typeOf } from '../../../core/typed-arrays.js';
import type { WorldState } from '../../world-state.js';
import { Decoder, UnknownSymbol } from '../decoder.js';
import { Encoder } from '../encoder.js';
import { ID_FIELDS, isPoolSetting, symbolNameOf } from '../layout.js';

/** A world's arrays on their way from a file to a save. Each is taken once, so that none can be dropped unnoticed. */
export class Intake {
  /** The arrays of the save. */
  readonly adopted: SavedArrays = new Map();
  /** Writes records again, with the symbols of the world as it is built now. */
  readonly encoder = new Encoder();
  readonly idCount: number;
  /** The file's arrays that have not found their place yet. */
  private readonly left: SavedArrays;
  private readonly symbols: unknown[];

  constructor(
    readonly world: WorldState,
    saved: SavedArrays,
  ) {
    this.left = new Map(saved);
    this.symbols = this.readSymbols();
    this.idCount = this.readIdCount();
  }

  require(condition: boolean): void {
    if (!condition) throw impossibleState(this.world.label);
  }

  misfit(reason: string): SnapshotError {
    return new SnapshotError(`The bytes do not fit ${this.world.label}: ${reason}.`);
  }

  take<View extends TypedArray>(field: string, type: ArrayType<View>): View {
    const array = this.left.get(field) ?? new type(0);
    this.left.delete(field);
    if (typeOf(array) === type) return array as View;
    if (array.length === 0) return new type(0);
    throw this.misfit(`they hold ${field} as ${typeOf(array).name}, and the level as ${type.name}`);
  }

  /** Takes an array that needs no change. */
  keep<View extends TypedArray>(field: string, type: ArrayType<View>): View {
    const array = this.take(field, type);
    this.adopted.set(field, array);
    return array;
  }

  /** Takes an array of records. */
  decode(field: string): Decoder {
    return new Decoder(this.take(field, Int32Array), this.symbols, this.idCount, this.world.label);
  }

  /** Makes a field of what `encoder` has written since the last one. */
  flush(field: string): void {
    this.adopted.set(field, this.encoder.take());
  }

  requireAllTaken(): void {
    for (const [field, { length }] of this.left) {
      if (length > 0 && !isPoolSetting(field))
        throw this.misfit(`they hold ${field}, for which the level has no place`);
    }
  }

  private readSymbols(): unknown[] {
    const { names } = this.world;
    const fields = [...this.left.keys()].filter((field) => symbolNameOf(field) !== undefined);
    const symbols = new Array(fields.length).fill(undefined);
    for (const field of fields) {
      const [number] = this.take(field, Int32Array);
      const name = symbolNameOf(field) as string;
      this.require(number in symbols && symbols[number] === undefined);
      symbols[number] = names.valueNamed(name) ?? new UnknownSymbol(name);
    }
    return symbols;
  }

  private readIdCount(): number {
    const [count = 0, ...more] = this.take(ID_FIELDS.count, Int32Array).subarray(0, 2);
    const { maxEntities } = this.world;
    this.require(count >= 0 && more.length === 0);
    if (count > maxEntities) {
      throw this.misfit(`they have ${count} entity ids, and maxEntities is ${maxEntities}. Raise it`);
    }
    this.adopted.set(ID_FIELDS.count, Int32Array.of(count));
    return count;
  }
}
