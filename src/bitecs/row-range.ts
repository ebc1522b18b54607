import type { Arena } from '../core/arena/arena.js';
import { claim } from '../core/arena/claim.js';
import type { Lifetime } from '../core/arena/lifetime.js';
import { SMALL_INTEGER_LIMIT } from '../core/numbers.js';
import { ROW_ABSENT } from '../core/pool/rows.js';
import type { EntitySlots } from './entity-slots.js';

/** The state of each of an entity pool's ids, which its views share. The range always starts and ends at a row in use. */
export class RowRange {
  readonly lifetime: Lifetime;
  /** By id. Only the range is initialised. */
  states: Uint8Array;
  first = 0;
  end = 0;
  version = 0;

  constructor(arena: Arena, label: string, maxEntities: number) {
    const { lifetime, views } = claim(arena, label, [[Uint8Array, maxEntities + 1]]);
    this.lifetime = lifetime;
    this.states = views[0];
    lifetime.onEnd(() => {
      this.states = new Uint8Array(0);
      this.empty();
    });
  }

  /** Gives a row a state other than `ROW_ABSENT`. */
  set(eid: number, state: number): void {
    const { states } = this;
    if (this.first === this.end) this.first = this.end = eid;
    while (this.end <= eid) states[this.end++] = ROW_ABSENT;
    while (this.first > eid) states[--this.first] = ROW_ABSENT;
    states[eid] = state;
  }

  remove(eid: number): void {
    const { states } = this;
    states[eid] = ROW_ABSENT;
    while (this.end > this.first && states[this.end - 1] === ROW_ABSENT) this.end--;
    while (this.first < this.end && states[this.first] === ROW_ABSENT) this.first++;
    if (this.first === this.end) this.empty();
    else this.nextVersion();
  }

  copyFrom(slots: EntitySlots): void {
    const { ids, reached } = slots;
    this.empty();
    for (let slot = 0; slot < reached; slot++) {
      const state = slots.stateOf(slot);
      if (state !== ROW_ABSENT) this.set(ids[slot], state);
    }
  }

  private empty(): void {
    this.first = this.end = 0;
    this.nextVersion();
  }

  private nextVersion(): void {
    this.version = (this.version + 1) & (SMALL_INTEGER_LIMIT - 1);
  }
}
