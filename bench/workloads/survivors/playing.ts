import type { Run } from '../../harness/workload.js';

/** The game of docs/examples/survivors, without drawing. Its player starts at the top level, and fights on when dead. */
export interface Contender {
  readonly kills: number;
  tick(towardX: number, towardY: number): void;
  save(): void;
}

const TICKS_PER_SIDE = 246;
const EAST = Int8Array.of(1, 0, -1, 0);

/** The player walks round and round a square of streets. */
export function playing(game: Contender, saves: boolean): Run {
  let ticks = TICKS_PER_SIDE / 2;
  return {
    tick() {
      const side = (ticks++ / TICKS_PER_SIDE) | 0;
      game.tick(EAST[side & 3], EAST[(side + 3) & 3]);
      if (saves) game.save();
    },
    checksum: () => game.kills,
  };
}
