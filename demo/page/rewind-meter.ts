import type { Game } from '../game/game.js';
import { MAX_REWIND_TICKS } from '../game/rewind.js';
import { byId } from './dom.js';

/** `offered` is `ready` with a death to undo. `spent` is a rewind that can go no further. */
type Status = 'low' | 'ready' | 'offered' | 'running' | 'spent';

function statusOf({ rewind, direction, canUndoDeath, autoplay }: Game): Status {
  if (rewind.isActive) return direction < 0 ? 'running' : 'spent';
  if (!rewind.isReady) return 'low';
  return canUndoDeath && !autoplay ? 'offered' : 'ready';
}

/** The meter, and the attribute by which rewind.css dresses the page. It touches the page only when they change. */
export class RewindMeter {
  private readonly bar = byId<HTMLProgressElement>('rewind-meter');
  private status: Status | undefined = undefined;
  private ticksLeft = -1;

  constructor(private readonly game: Game) {
    this.bar.max = MAX_REWIND_TICKS;
  }

  update(): void {
    const status = statusOf(this.game);
    if (status !== this.status) document.body.dataset.rewind = this.status = status;
    const { ticksLeft } = this.game.rewind;
    if (ticksLeft !== this.ticksLeft) this.bar.value = this.ticksLeft = ticksLeft;
  }
}
