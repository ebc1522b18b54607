import type { Load, SavedArrays } from '../../../core/snapshots/saveable.js';
import type { QueryShape } from '../../internals/tracked-query.js';
import type { WorldState } from '../../world-state.js';
import type { Symbols } from '../encoder.js';
import { symbolField } from '../layout.js';
import { SavedEntities } from './entities.js';
import { Intake } from './intake.js';
import { adoptKeptIds } from './kept-ids.js';
import { adoptQueries } from './queries.js';

export interface AdoptedWorld {
  readonly arrays: SavedArrays;
  readonly symbols: Symbols;
  readonly shapes: readonly QueryShape[];
}

/** Checks a world's arrays from a file, and writes them again for the world as it is built now. Throws `SnapshotError`. */
export function adoptWorld(world: WorldState, saved: SavedArrays, load: Load): AdoptedWorld {
  const intake = new Intake(world, saved, load);
  const entities = new SavedEntities(intake);
  const shapes = adoptQueries(intake, entities);
  adoptKeptIds(intake, entities);
  intake.requireAllTaken();
  entities.requireAllPlaced();

  const symbols = intake.encoder.finish();
  for (const [number, symbol] of symbols.all.entries()) {
    intake.adopted.set(symbolField(world.names.nameOf(symbol) as string), Int32Array.of(number));
  }
  return { arrays: intake.adopted, symbols, shapes };
}
