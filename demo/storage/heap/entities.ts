import { addComponents, addEntity, query, removeEntity, type World } from 'bitecs';
import type { Entities } from '../storage.js';
import { ReusedList } from './int-list.js';

/** Entities through plain bitECS calls. Removal waits for the end of the tick, so that no loop skips an entity. */
export class PlainEntities implements Entities {
  private readonly killed = new ReusedList();
  private readonly columns: Int32Array[];

  constructor(
    private readonly world: World,
    private readonly components: Record<string, Int32Array>[],
  ) {
    this.columns = components.flatMap((store) => Object.values(store));
  }

  spawn(): number {
    const eid = addEntity(this.world);
    addComponents(this.world, eid, this.components);
    return eid;
  }

  kill(eid: number): void {
    this.killed.push(eid);
  }

  all(): ArrayLike<number> {
    return query(this.world, this.components);
  }

  removeKilled(): void {
    for (let index = 0; index < this.killed.length; index++) {
      const eid = this.killed.get(index);
      removeEntity(this.world, eid);
      // bitECS leaves the old values for the id's next owner.
      for (const column of this.columns) column[eid] = 0;
    }
    this.killed.length = 0;
  }
}
