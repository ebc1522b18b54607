import { Frame } from '../frames.js';
import { CENTRE_X, DEGREE, SHOCK_SPEED, SHOCK_TICKS } from '../units.js';
import {
  GALAXY_RADIUS,
  GALAXY_Y,
  type Particles,
  RING_STROKES,
  SPARK_DRAG,
  STIR_RADIUS,
  STIRRED_COLOR,
} from './particles.js';

const { cos, PI, random, round, sin, sqrt } = Math;

export class Spark {
  vx: number;
  vy: number;
  growth: number;
  drag = SPARK_DRAG;

  constructor(
    public x: number,
    public y: number,
    public rotation: number,
    speed: number,
    public life: number,
    public scale: number,
    public frame: Frame,
    public color: number,
  ) {
    this.vx = speed * cos(rotation);
    this.vy = speed * sin(rotation);
    this.growth = -scale / life;
  }
}

export class Mote {
  x: number;
  y: number;
  vx: number;
  vy: number;
  life: number;
  color: number;

  constructor(tick: number) {
    const isInArm = random() < 0.65;
    const along = isInArm ? random() : sqrt(random());
    const arm = isInArm ? round(random()) * PI : random() * 2 * PI;
    const stray = 2 * random() - 1;
    const heading = arm + tick / 650 - 7 * sqrt(along) + 0.9 * stray * stray * stray + 0.2 * stray;
    const dx = GALAXY_RADIUS * along * cos(heading);
    const dy = GALAXY_RADIUS * along * sin(heading);
    this.x = CENTRE_X + dx + 16 * (random() - 0.5);
    this.y = GALAXY_Y + dy + 16 * (random() - 0.5);
    this.vx = (random() - 0.5) / 2 - dy / 512;
    this.vy = (random() - 0.5) / 2 + dx / 512;
    this.life = (24 + 128 * random()) | 0;
    const red = 255 * (0.2 + 1.3 * (along - 0.55) * (along - 0.55));
    const green = 255 * (0.75 - 0.5 * along);
    this.color = (0xffe6 << 16) | (green << 8) | red;
  }
}

/**
 * The same particles as most games keep them: an object is made for each, and dropped when it dies. The arithmetic is
 * that of pooled.ts, and the arrays are compacted in place, so the dead objects are the only garbage.
 */
export class HeapParticles implements Particles {
  readonly sparks: Spark[] = [];
  readonly dust: Mote[] = [];

  constructor(private readonly stress: number) {}

  get sparkCount(): number {
    return this.sparks.length;
  }

  get dustCount(): number {
    return this.dust.length;
  }

  scatter(
    count: number,
    x: number,
    y: number,
    frame: Frame,
    color: number,
    topSpeed: number,
    ticks: number,
    sizePercent: number,
  ): void {
    for (let index = 0; index < count; index++) {
      const speed = ((0.25 + 0.75 * random()) * topSpeed) / 60;
      const life = ((0.5 + 0.5 * random()) * ticks) | 0;
      this.sparks.push(new Spark(x, y, random() * 2 * PI, speed, life, sizePercent / 100, frame, color));
    }
  }

  trail(x: number, y: number, degrees: number, color: number): void {
    const heading = degrees * DEGREE;
    this.sparks.push(
      new Spark(x - 12 * cos(heading), y - 12 * sin(heading), heading, -2.5, 22, 1.25, Frame.Streak, color),
    );
  }

  ring(x: number, y: number, color: number): void {
    for (let index = 0; index < RING_STROKES; index++) {
      const heading = (2 * PI * index) / RING_STROKES;
      const spark = new Spark(x, y, heading, SHOCK_SPEED, SHOCK_TICKS, 0.8, Frame.Streak, color);
      spark.rotation += PI / 2;
      spark.growth = 0.09;
      spark.drag = 1;
      this.sparks.push(spark);
    }
  }

  moveSparks(): void {
    const { sparks } = this;
    let kept = 0;
    for (let index = 0; index < sparks.length; index++) {
      const spark = sparks[index];
      if (--spark.life <= 0) continue;
      spark.vx *= spark.drag;
      spark.vy *= spark.drag;
      spark.x += spark.vx;
      spark.y += spark.vy;
      spark.scale += spark.growth;
      sparks[kept++] = spark;
    }
    sparks.length = kept;
  }

  saveSparks(): void {
    // Objects could be saved only by copying each one, which would add garbage. So a rewind drops them.
  }

  rewindSparks(): void {
    this.clearSparks();
  }

  clearSparks(): void {
    this.sparks.length = 0;
  }

  moveDust(tick: number, direction: number, shipX: number, shipY: number): void {
    const { dust, stress } = this;
    let kept = 0;
    for (let index = 0; index < dust.length; index++) {
      const mote = dust[index];
      if (--mote.life <= 0) continue;
      const dx = mote.x - shipX;
      const dy = mote.y - shipY;
      const nearness = 1 - (dx * dx + dy * dy) / (STIR_RADIUS * STIR_RADIUS);
      if (nearness > 0) {
        mote.vx += (nearness * (dx - dy)) / 400;
        mote.vy += (nearness * (dy + dx)) / 400;
        if (nearness > 0.2) mote.color = STIRRED_COLOR;
      }
      mote.x += direction * mote.vx;
      mote.y += direction * mote.vy;
      dust[kept++] = mote;
    }
    while (kept < stress) dust[kept++] = new Mote(tick);
  }
}
