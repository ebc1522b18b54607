// The objects of the baseline. Float fields start as fractions, so that V8 never has to change their representation.

/** Each `write` puts its fields into a save, and returns where the next thing goes. */
interface Thing {
  write(save: Float32Array, at: number): number;
}

export class Enemy implements Thing {
  x = 0.5;
  y = 0.5;
  previousX = 0.5;
  previousY = 0.5;
  vx = 0.5;
  vy = 0.5;
  health = 0;
  kind = 0;
  /** -1 while it is dead, and new when it is used again. */
  id = -1;

  write(save: Float32Array, at: number): number {
    save[at] = this.x;
    save[at + 1] = this.y;
    save[at + 2] = this.previousX;
    save[at + 3] = this.previousY;
    save[at + 4] = this.vx;
    save[at + 5] = this.vy;
    save[at + 6] = this.health;
    save[at + 7] = this.kind;
    save[at + 8] = this.id;
    return at + 9;
  }
}

/** A gem, whose `kind` is an enemy's, or a digit of a damage number. */
export class Token implements Thing {
  x = 0.5;
  y = 0.5;
  life = 0;
  kind = 0;

  set(x: number, y: number, life: number, kind: number): void {
    this.x = x;
    this.y = y;
    this.life = life;
    this.kind = kind;
  }

  write(save: Float32Array, at: number): number {
    save[at] = this.x;
    save[at + 1] = this.y;
    save[at + 2] = this.life;
    save[at + 3] = this.kind;
    return at + 4;
  }
}

class Flyer implements Thing {
  x = 0.5;
  y = 0.5;
  vx = 0.5;
  vy = 0.5;
  life = 0;

  set(x: number, y: number, vx: number, vy: number, life: number): void {
    this.x = x;
    this.y = y;
    this.vx = vx;
    this.vy = vy;
    this.life = life;
  }

  write(save: Float32Array, at: number): number {
    save[at] = this.x;
    save[at + 1] = this.y;
    save[at + 2] = this.vx;
    save[at + 3] = this.vy;
    save[at + 4] = this.life;
    return at + 5;
  }
}

export class Spark extends Flyer {
  size = 0.5;

  override write(save: Float32Array, at: number): number {
    save[at] = this.size;
    return super.write(save, at + 1);
  }
}

export class Shot extends Flyer {
  angle = 0.5;
  hitsLeft = 0;

  override write(save: Float32Array, at: number): number {
    save[at] = this.angle;
    save[at + 1] = this.hitsLeft;
    return super.write(save, at + 2);
  }
}

export class Missile extends Flyer {
  target: Enemy | null = null;
  /** The id that the target had. */
  targetId = 0;

  override write(save: Float32Array, at: number): number {
    save[at] = this.targetId;
    return super.write(save, at + 1);
  }
}

/** The live ones come first, and the others wait to be used again. */
export class Things<Of extends Thing> {
  readonly items: Of[] = [];
  count = 0;

  constructor(private readonly Type: new () => Of) {}

  add(): Of {
    if (this.count === this.items.length) this.items.push(new this.Type());
    return this.items[this.count++];
  }

  remove(index: number): void {
    const { items } = this;
    const removed = items[index];
    items[index] = items[--this.count];
    items[this.count] = removed;
  }
}
