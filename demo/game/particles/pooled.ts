import { type Arena, compileKernel, compileSpawner, History, Pool } from 'framemem';
import { cos, count, index, kill, max, mix, PI, type RowOf, random, rgba, round, sin, sqrt } from 'framemem/formulas';
import { Frame } from '../frames.js';
import { move } from '../motion.js';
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

const F = Float32Array;
const MOTE = { x: F, y: F, vx: F, vy: F, life: Int16Array, color: Uint32Array };
const SPARK = { ...MOTE, rotation: F, scale: F, growth: F, drag: F, frame: Uint8Array };

type Spark = RowOf<Pool<typeof SPARK>>;
type Mote = RowOf<Pool<typeof MOTE>>;

function launch(spark: Spark, x: number, y: number, heading: number, speed: number, color: number): void {
  'use formula';
  spark.x = x;
  spark.y = y;
  spark.vx = speed * cos(heading);
  spark.vy = speed * sin(heading);
  spark.color = color;
}

function scatter(
  spark: Spark,
  x: number,
  y: number,
  frame: number,
  color: number,
  topSpeed: number,
  ticks: number,
  sizePercent: number,
): void {
  'use formula';
  spark.rotation = random() * 2 * PI;
  launch(spark, x, y, spark.rotation, (mix(0.25, 1, random()) * topSpeed) / 60, color);
  spark.life = mix(0.5, 1, random()) * ticks;
  spark.scale = sizePercent / 100;
  spark.growth = -spark.scale / spark.life;
  spark.drag = SPARK_DRAG;
  spark.frame = frame;
}

function trail(spark: Spark, x: number, y: number, degrees: number, color: number): void {
  'use formula';
  const heading = degrees * DEGREE;
  launch(spark, x - 12 * cos(heading), y - 12 * sin(heading), heading, -2.5, color);
  spark.rotation = heading;
  spark.life = 22;
  spark.scale = 1.25;
  spark.growth = -spark.scale / spark.life;
  spark.drag = SPARK_DRAG;
  spark.frame = Frame.Streak;
}

function ring(spark: Spark, x: number, y: number, color: number): void {
  'use formula';
  const heading = (2 * PI * index()) / count();
  launch(spark, x, y, heading, SHOCK_SPEED, color);
  spark.rotation = heading + PI / 2;
  spark.life = SHOCK_TICKS;
  spark.scale = 0.8;
  spark.growth = 0.09;
  spark.drag = 1;
  spark.frame = Frame.Streak;
}

function fly(spark: Spark): void {
  'use formula';
  spark.vx *= spark.drag;
  spark.vy *= spark.drag;
  move(spark);
  spark.scale += spark.growth;
  spark.life--;
  if (spark.life <= 0) kill(spark);
}

function sow(mote: Mote, tick: number): void {
  'use formula';
  const isInArm = random() < 0.65;
  const along = isInArm ? random() : sqrt(random());
  const arm = isInArm ? round(random()) * PI : random() * 2 * PI;
  const stray = 2 * random() - 1;
  const heading = arm + tick / 650 - 7 * sqrt(along) + 0.9 * stray * stray * stray + 0.2 * stray;
  const dx = GALAXY_RADIUS * along * cos(heading);
  const dy = GALAXY_RADIUS * along * sin(heading);
  mote.x = CENTRE_X + dx + 16 * (random() - 0.5);
  mote.y = GALAXY_Y + dy + 16 * (random() - 0.5);
  mote.vx = (random() - 0.5) / 2 - dy / 512;
  mote.vy = (random() - 0.5) / 2 + dx / 512;
  mote.life = mix(24, 152, random());
  mote.color = rgba(0.2 + 1.3 * (along - 0.55) * (along - 0.55), 0.75 - 0.5 * along, 0.9);
}

function swirl(mote: Mote, direction: number, shipX: number, shipY: number): void {
  'use formula';
  const dx = mote.x - shipX;
  const dy = mote.y - shipY;
  const nearness = max(0, 1 - (dx * dx + dy * dy) / (STIR_RADIUS * STIR_RADIUS));
  // Away from the ship, and around it.
  mote.vx += (nearness * (dx - dy)) / 400;
  mote.vy += (nearness * (dy + dx)) / 400;
  if (nearness > 0.2) mote.color = STIRRED_COLOR;
  mote.x += direction * mote.vx;
  mote.y += direction * mote.vy;
  mote.life--;
  if (mote.life <= 0) kill(mote);
}

/** Particles as rows of two pools. No JavaScript visits a particle, even when there are a million. */
export class PooledParticles implements Particles {
  readonly sparks: Pool<typeof SPARK>;
  readonly dust: Pool<typeof MOTE>;
  readonly scatter: Particles['scatter'];
  private readonly spawnTrail;
  private readonly spawnRing;
  private readonly fly;
  private readonly sow;
  private readonly swirl;
  private readonly history: History;

  constructor(
    arena: Arena,
    private readonly stress: number,
  ) {
    // A spawner makes as many rows as fit, and nobody would miss a spark.
    const sparks = new Pool(arena, { name: 'sparks', capacity: 16_384, columns: SPARK });
    this.sparks = sparks;
    this.scatter = compileSpawner(sparks, scatter);
    this.spawnTrail = compileSpawner(sparks, trail);
    this.spawnRing = compileSpawner(sparks, ring);
    this.fly = compileKernel(sparks, fly);

    // Killed rows keep their place until the sweep, so their replacements need room beside them.
    const dust = new Pool(arena, { name: 'dust', capacity: stress + Math.max(stress >> 2, 256), columns: MOTE });
    this.dust = dust;
    this.sow = compileSpawner(dust, sow);
    this.swirl = compileKernel(dust, swirl);

    // In a rewind, explosions fly back together. The dust is too much to copy in every tick, so it only turns round.
    this.history = new History(arena, { name: 'past sparks', bytes: 24 << 20, exclude: [dust] });
  }

  get sparkCount(): number {
    return this.sparks.liveCount;
  }

  get dustCount(): number {
    return this.dust.liveCount;
  }

  trail(x: number, y: number, degrees: number, color: number): void {
    this.spawnTrail(1, x, y, degrees, color);
  }

  ring(x: number, y: number, color: number): void {
    this.spawnRing(RING_STROKES, x, y, color);
  }

  moveSparks(): void {
    this.fly();
  }

  saveSparks(tick: number): void {
    this.history.save(tick);
  }

  rewindSparks(tick: number): void {
    if (this.history.has(tick)) this.history.restore(tick);
    else this.sparks.clear();
  }

  clearSparks(): void {
    this.sparks.clear();
  }

  moveDust(tick: number, direction: number, shipX: number, shipY: number): void {
    this.swirl(direction, shipX, shipY);
    this.sow(this.stress - this.dust.liveCount, tick);
  }
}
