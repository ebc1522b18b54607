import { Mote } from '../storage/items.js';
import { takeSnapshot } from '../storage/snapshot.js';
import { hash, MAX_RANDOM } from './random.js';
import type { Scene } from './state.js';

const hashOf = (record: object): number => Object.values(record).reduce((sum, value) => hash(sum, value), 0);

/** A sum, because the storages keep things in different orders. */
const sumOf = (records: object[]): number =>
  records.reduce((sum: number, record) => (sum + hashOf(record)) & MAX_RANDOM, records.length);

/** One number for the whole game, down to each particle. Call it between ticks. It allocates freely. */
export function checksumOf({ state, storage }: Scene): number {
  const { player, ...groups } = takeSnapshot(storage);
  const mote = new Mote();
  let dust = 0;
  for (let row = 0; row < storage.dust.count; row++) {
    storage.dust.read(row, mote);
    dust = (dust + hashOf(mote)) & MAX_RANDOM;
  }
  return hashOf([hashOf(state), hashOf(player), dust, ...Object.values(groups).map(sumOf)]);
}
