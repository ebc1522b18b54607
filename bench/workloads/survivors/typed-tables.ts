import { HORDE } from '../../../docs/examples/survivors/tuning.js';

type Column = Float32Array | Int32Array | Int16Array | Uint8Array;
type ColumnType<Of> = { new (buffer: ArrayBuffer, offset: number, length: number): Of; BYTES_PER_ELEMENT: number };

const MOST_BYTES_PER_ROW = 40;

/** Columns that are packed in `0..count`. The second half of their buffer holds the save. */
class Table {
  count = 0;
  savedCount = 0;
  private readonly bytes: Uint8Array<ArrayBuffer>;
  private readonly offsets: number[] = [];
  private readonly widths: number[] = [];
  private used = 0;

  constructor(private readonly capacity: number) {
    this.bytes = new Uint8Array(2 * MOST_BYTES_PER_ROW * capacity);
  }

  protected column<Of extends Column>(Type: ColumnType<Of>): Of {
    const column = new Type(this.bytes.buffer, this.used, this.capacity);
    this.offsets.push(this.used);
    this.widths.push(Type.BYTES_PER_ELEMENT);
    this.used += column.byteLength;
    return column;
  }

  save(): void {
    const { bytes, offsets, widths, used, count } = this;
    for (let at = 0; at < offsets.length; at++)
      bytes.copyWithin(used + offsets[at], offsets[at], offsets[at] + count * widths[at]);
    this.savedCount = count;
  }
}

// Each `remove` moves the last row into the gap. One loop over columns of mixed types would be slower.

class Points extends Table {
  readonly x = this.column(Float32Array);
  readonly y = this.column(Float32Array);
}

/** Gems, whose `kind` is an enemy's, and the digits of damage numbers. */
export class Tokens extends Points {
  readonly life = this.column(Int32Array);
  readonly kind = this.column(Uint8Array);

  add(x: number, y: number, life: number, kind: number): void {
    const row = this.count++;
    this.x[row] = x;
    this.y[row] = y;
    this.life[row] = life;
    this.kind[row] = kind;
  }

  remove(row: number): void {
    const last = --this.count;
    this.x[row] = this.x[last];
    this.y[row] = this.y[last];
    this.life[row] = this.life[last];
    this.kind[row] = this.kind[last];
  }
}

class Flyers extends Points {
  readonly vx = this.column(Float32Array);
  readonly vy = this.column(Float32Array);
  readonly life = this.column(Int32Array);

  add(x: number, y: number, vx: number, vy: number, life: number): number {
    const row = this.count++;
    this.x[row] = x;
    this.y[row] = y;
    this.vx[row] = vx;
    this.vy[row] = vy;
    this.life[row] = life;
    return row;
  }

  remove(row: number): void {
    const last = --this.count;
    this.x[row] = this.x[last];
    this.y[row] = this.y[last];
    this.vx[row] = this.vx[last];
    this.vy[row] = this.vy[last];
    this.life[row] = this.life[last];
  }
}

export class Sparks extends Flyers {
  readonly size = this.column(Float32Array);

  override remove(row: number): void {
    super.remove(row);
    this.size[row] = this.size[this.count];
  }
}

export class Shots extends Flyers {
  readonly angle = this.column(Float32Array);
  readonly hitsLeft = this.column(Int32Array);

  override remove(row: number): void {
    super.remove(row);
    this.angle[row] = this.angle[this.count];
    this.hitsLeft[row] = this.hitsLeft[this.count];
  }
}

export class Missiles extends Flyers {
  /** An enemy's id, or -1. */
  readonly target = this.column(Int32Array);

  override remove(row: number): void {
    super.remove(row);
    this.target[row] = this.target[this.count];
  }
}

/** No enemy outlives this many later ones, so an id's low bits can index its row. */
const ID_MASK = 0xffff;

export class Enemies extends Points {
  readonly previousX = this.column(Float32Array);
  readonly previousY = this.column(Float32Array);
  readonly vx = this.column(Float32Array);
  readonly vy = this.column(Float32Array);
  readonly id = this.column(Int32Array);
  readonly health = this.column(Int16Array);
  readonly kind = this.column(Uint8Array);
  /** A restore would rebuild it from the ids. */
  private readonly rowsById = new Uint16Array(ID_MASK + 1);

  constructor() {
    super(HORDE);
  }

  identify(row: number, id: number): void {
    this.id[row] = id;
    this.rowsById[id & ID_MASK] = row;
  }

  rowOf(id: number): number {
    const row = this.rowsById[id & ID_MASK];
    return row < this.count && this.id[row] === id ? row : -1;
  }

  remove(row: number): void {
    const last = --this.count;
    this.x[row] = this.x[last];
    this.y[row] = this.y[last];
    this.previousX[row] = this.previousX[last];
    this.previousY[row] = this.previousY[last];
    this.vx[row] = this.vx[last];
    this.vy[row] = this.vy[last];
    this.health[row] = this.health[last];
    this.kind[row] = this.kind[last];
    this.identify(row, this.id[last]);
  }
}
