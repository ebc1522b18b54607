import { FrameMemory, Snapshot } from 'framemem';
import { buildGame, LEVEL_BYTES } from '../../../docs/examples/survivors/game.js';
import { TOP_LEVEL } from '../../../docs/examples/survivors/tuning.js';
import type { Contender } from './playing.js';

export class FramememGame implements Contender {
  readonly memory = new FrameMemory({ frameBytes: 0, levelBytes: LEVEL_BYTES });
  readonly game = buildGame(this.memory.level);
  private readonly snapshot = new Snapshot(this.memory.level);

  constructor() {
    this.game.tables.players.columns.level[0] = TOP_LEVEL;
  }

  get kills(): number {
    return this.game.tables.players.columns.kills[0];
  }

  tick(towardX: number, towardY: number): void {
    this.game.tick(towardX, towardY);
    this.memory.endTick();
  }

  save(): void {
    this.snapshot.save();
  }
}
