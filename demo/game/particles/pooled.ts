import { type Arena, compileKernel, compileSpawner, History, Pool } from 'framemem';
import { Frame } from '../frames.js';
import { CENTRE_X, SHOCK_SPEED, SHOCK_TICKS } from '../units.js';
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

const SCATTER = `
  const speed = mix(0.25, 1, random()) * topSpeed / 60;
  rotation = random() * 2 * PI;
  x = fromX;
  y = fromY;
  vx = speed * cos(rotation);
  vy = speed * sin(rotation);
  life = mix(0.5, 1, random()) * ticks;
  scale = sizePercent / 100;
  growth = -scale / life;
  drag = ${SPARK_DRAG};
  frame = picture;
  color = tint;`;

const TRAIL = `
  rotation = degrees * PI / 180;
  x = fromX - 12 * cos(rotation);
  y = fromY - 12 * sin(rotation);
  vx = -2.5 * cos(rotation);
  vy = -2.5 * sin(rotation);
  life = 22;
  scale = 1.25;
  growth = -scale / life;
  drag = ${SPARK_DRAG};
  frame = ${Frame.Streak};
  color = tint;`;

const RING = `
  const heading = 2 * PI * index / count;
  x = fromX;
  y = fromY;
  vx = ${SHOCK_SPEED} * cos(heading);
  vy = ${SHOCK_SPEED} * sin(heading);
  rotation = heading + PI / 2;
  life = ${SHOCK_TICKS};
  scale = 0.8;
  growth = 0.09;
  drag = 1;
  frame = ${Frame.Streak};
  color = tint;`;

const FLY = `
  vx *= drag;
  vy *= drag;
  x += vx;
  y += vy;
  scale += growth;
  life--;
  if (life <= 0) kill();`;

const SOW = `
  const isInArm = random() < 0.65;
  const along = isInArm ? random() : sqrt(random());
  const arm = isInArm ? round(random()) * PI : random() * 2 * PI;
  const stray = 2 * random() - 1;
  const heading = arm + tick / 650 - 7 * sqrt(along) + 0.9 * stray * stray * stray + 0.2 * stray;
  const dx = ${GALAXY_RADIUS} * along * cos(heading), dy = ${GALAXY_RADIUS} * along * sin(heading);
  x = ${CENTRE_X} + dx + 16 * (random() - 0.5);
  y = ${GALAXY_Y} + dy + 16 * (random() - 0.5);
  vx = (random() - 0.5) / 2 - dy / 512;
  vy = (random() - 0.5) / 2 + dx / 512;
  life = mix(24, 152, random());
  color = rgba(0.2 + 1.3 * (along - 0.55) * (along - 0.55), 0.75 - 0.5 * along, 0.9);`;

const SWIRL = `
  const dx = x - shipX, dy = y - shipY;
  const nearness = max(0, 1 - (dx * dx + dy * dy) / ${STIR_RADIUS ** 2});
  vx += nearness * (dx - dy) / 400;   // away from the ship, and around it
  vy += nearness * (dy + dx) / 400;
  if (nearness > 0.2) color = ${STIRRED_COLOR >>> 0};
  x += direction * vx;
  y += direction * vy;
  life--;
  if (life <= 0) kill();`;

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
    const from = ['fromX', 'fromY'] as const;
    this.sparks = sparks;
    this.scatter = compileSpawner(sparks, [...from, 'picture', 'tint', 'topSpeed', 'ticks', 'sizePercent'], SCATTER);
    this.spawnTrail = compileSpawner(sparks, [...from, 'degrees', 'tint'], TRAIL);
    this.spawnRing = compileSpawner(sparks, [...from, 'tint'], RING);
    this.fly = compileKernel(sparks, [], FLY);

    // Killed rows keep their place until the sweep, so their replacements need room beside them.
    const dust = new Pool(arena, { name: 'dust', capacity: stress + Math.max(stress >> 2, 256), columns: MOTE });
    this.dust = dust;
    this.sow = compileSpawner(dust, ['tick'], SOW);
    this.swirl = compileKernel(dust, ['direction', 'shipX', 'shipY'], SWIRL);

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
