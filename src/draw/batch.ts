import type { DrawnTable } from './drawn-table.js';
import { Lineup, type WriteKeys, writeOrderKeys } from './lineup.js';
import { Plane } from './plane.js';
import type { Role } from './roles.js';
import { Room } from './room.js';

export interface BatchOptions {
  /** Sorts the rows, in place of the `order` role. */
  writeKeys?: WriteKeys;
  /** Leaves every dead row out instead of hiding it, for rows that cost the GPU more than copying them costs. */
  onlyLiveRows?: boolean;
}

/**
 * The rows of one draw, as a plane of words for each role. Usually they are one table's whole range of rows as it lies,
 * with the dead ones hidden. Rows that are sorted, come from several tables or are mostly dead are gathered first.
 */
export class Batch {
  readonly planes: readonly Plane[];
  /** The role of each plane. */
  readonly roles: readonly Role[];
  readonly room: Room;
  /** The rows to draw, hidden ones included. */
  count = 0;
  /** `room.rows` words for each plane, in turn. It is replaced whenever the room changes. */
  staging!: Uint32Array;
  private readonly writeKeys: WriteKeys | undefined;
  private readonly onlyLiveRows: boolean;
  private lineup: Lineup | undefined = undefined;

  constructor(
    owner: string,
    readonly tables: readonly DrawnTable[],
    { writeKeys, onlyLiveRows = false }: BatchOptions = {},
  ) {
    const roles = new Set(tables.flatMap(({ arrays }) => Object.keys(arrays) as Role[]));
    if (tables.some(({ firstFrame }) => firstFrame > 0)) roles.add('frame');
    const hasOrder = roles.delete('order');
    this.writeKeys = writeKeys ?? (hasOrder ? writeOrderKeys : undefined);
    this.onlyLiveRows = onlyLiveRows;
    this.roles = [...roles].sort();
    this.planes = this.roles.map((role) => new Plane(role, tables));
    this.room = new Room(owner, roles.size);
    this.makeStaging();
  }

  /**
   * Catches up with the tables, after which each plane's `words` are ready. It remembers no row from the last draw, so
   * a sweep or a restore needs no notice. It allocates only when the room or a table's first row has changed.
   */
  prepare(mayShrink = true): void {
    const { tables, planes } = this;
    let liveCount = 0;
    for (let index = 0; index < tables.length; index++) liveCount += tables[index].table.liveCount;
    const range = tables[0].table.endRow - tables[0].table.firstRow;
    const tooManyDead = this.onlyLiveRows ? liveCount < range : liveCount * 2 < range;
    const gathers = tooManyDead || tables.length > 1 || this.writeKeys !== undefined;
    const count = gathers ? liveCount : range;
    if (this.room.fit(count, mayShrink)) this.makeStaging();
    this.count = count;
    if (count === 0) return;
    if (gathers) this.gather();
    else for (let index = 0; index < planes.length; index++) planes[index].takeRange();
  }

  /** After `prepare`, copies every plane into `staging`, for an engine that uploads one array. */
  stage(): void {
    for (let index = 0; index < this.planes.length; index++) this.planes[index].stage();
  }

  private gather(): void {
    const { planes } = this;
    this.lineup ??= new Lineup(this.tables, this.room.rows, this.writeKeys);
    this.lineup.update();
    for (let index = 0; index < planes.length; index++) planes[index].gather(this.lineup);
  }

  private makeStaging(): void {
    const { rows } = this.room;
    this.staging = new Uint32Array(rows * this.planes.length);
    this.lineup = undefined;
    for (const [index, plane] of this.planes.entries()) {
      plane.stageIn(this.staging.subarray(index * rows, (index + 1) * rows));
    }
  }
}
