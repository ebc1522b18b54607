import { FrameMemory, Snapshot } from 'framemem';
import { createBot } from './bot.js';
import { LEVELS } from './content/levels.js';
import { Effects } from './effects.js';
import { Input } from './input.js';
import { type GameOptions, MAX_SEED, MAX_STRESS, requireMode, requireWhole, type StorageMode } from './options.js';
import { HeapParticles } from './particles/heap.js';
import { PooledParticles } from './particles/pooled.js';
import { FULL_CHARGE, Rewind } from './rewind.js';
import { createScene, type Scene, type System } from './scene.js';
import { isOver, NEW_GAME, Phase, type State } from './state.js';
import { bossSystem } from './systems/boss.js';
import { bulletSystem } from './systems/bullets.js';
import { deathSystem } from './systems/deaths.js';
import { fireworkSystem } from './systems/fireworks.js';
import { flightSystem } from './systems/flight.js';
import { gunSystem } from './systems/guns.js';
import { homingSystem } from './systems/homing.js';
import { pickupSystem } from './systems/pickups.js';
import { isFlying, playerSystem } from './systems/player.js';
import { playerHitSystem, tickOfDeath } from './systems/player-hits.js';
import { CLEAR_TICKS, progressSystem } from './systems/progress.js';
import { shockWaveSystem } from './systems/shock-waves.js';
import { shotHitSystem } from './systems/shot-hits.js';
import { waveSystem } from './systems/waves.js';
import { weaponSystem } from './systems/weapons.js';
import { seconds } from './units.js';

/** Older saves have these, which only repeated what other columns say. */
const FORMER_COLUMNS = [
  ...['pixelX', 'pixelY'].map((column) => `bullets.${column}`),
  ...['pixelX', 'pixelY', 'degrees', 'targetX', 'targetY'].map((column) => `shots.${column}`),
];

const AUTOPLAY_RESTART_TICKS = seconds(4);

/**
 * A tick, in order. Things move first, and rebuild their grids; then the hits are found; then what follows from them.
 */
const SYSTEMS: readonly ((scene: Scene) => System)[] = [
  playerSystem,
  waveSystem,
  flightSystem,
  gunSystem,
  bulletSystem,
  weaponSystem,
  homingSystem,
  shotHitSystem,
  shockWaveSystem,
  playerHitSystem,
  deathSystem,
  bossSystem,
  pickupSystem,
  fireworkSystem,
  progressSystem,
];

/** The whole game, with no Pixi and no DOM. Set `input`, call `tick()`, and read `state` and `scene`. */
export class Game {
  readonly memory: FrameMemory;
  readonly input = new Input();
  readonly effects: Effects;
  readonly rewind: Rewind;
  scene!: Scene;
  /** Sets `input` as the bot would for the next tick. */
  playBot!: System;
  mode: StorageMode;
  stress: number;
  autoplay: boolean;
  private systems: System[] = [];

  constructor({ seed = 1, storage = 'framemem', stress = 0, autoplay = false, checked = false }: GameOptions = {}) {
    this.stress = requireWhole('stress', stress, MAX_STRESS);
    this.mode = requireMode(storage);
    this.autoplay = autoplay;
    // The persistent arena has room for a million particles. Pages that are never touched cost no RAM.
    this.memory = new FrameMemory({ frameBytes: 256 << 10, levelBytes: 2 << 20, persistentBytes: 48 << 20, checked });
    this.effects = new Effects(this.createParticles());
    this.rewind = new Rewind(this.memory.level, this.effects);
    this.restart(seed);
    this.moveDust(1);
  }

  get state(): State {
    return this.scene.state;
  }

  /** How time runs: 1 forwards, -1 backwards, and 0 where a rewind can go no further. */
  get direction(): number {
    if (!this.rewind.isActive) return 1;
    return this.rewind.ticksLeft > 0 ? -1 : 0;
  }

  /** Whether the ship is in pieces, and the meter and the saves reach back to before that. */
  get canUndoDeath(): boolean {
    return !isFlying(this.scene) && this.rewind.canUndo(tickOfDeath(this.scene));
  }

  /** One sixtieth of a second. */
  tick(): void {
    if (this.autoplay) this.playBot();
    this.rewind.hold(this.input.rewind);
    if (this.direction > 0) this.stepForward();
    else if (this.direction < 0) this.stepBack();
  }

  restart(seed = this.state.seed): void {
    this.load({ ...NEW_GAME, seed: requireWhole('seed', seed, MAX_SEED) });
    this.rewind.charge = FULL_CHARGE;
  }

  /** Starts a level, with the score and the stock as they are. */
  loadLevel(level: number): void {
    requireWhole('level', level, LEVELS.length - 1);
    this.load({ ...this.state, level, levelTicks: 0, phase: Phase.Waves, phaseTicks: 0 });
  }

  /** The run so far, in a format that later releases can read. */
  toBytes(): Uint8Array {
    return this.takeSnapshot().toBytes();
  }

  /** Goes on from `toBytes()`. If that throws a `SnapshotError`, the game is at the start of a new run. */
  loadBytes(bytes: Uint8Array): void {
    // Every level is built the same way, and the bytes say which one it is.
    this.restart();
    const snapshot = new Snapshot(this.memory.level);
    snapshot.fromBytes(bytes, { drop: FORMER_COLUMNS });
    snapshot.restore();
    this.rewind.start(this.state);
  }

  /** Equal for two games whose rules are in the same state. Particles do not count. */
  checksum(): number {
    return this.takeSnapshot().checksum();
  }

  setMode(mode: StorageMode): void {
    this.mode = requireMode(mode);
    this.replaceParticles();
  }

  setStress(particles: number): void {
    this.stress = requireWhole('stress', particles, MAX_STRESS);
    this.replaceParticles();
  }

  private stepForward(): void {
    const { systems, state } = this;
    for (let index = 0; index < systems.length; index++) systems[index]();
    this.effects.particles.moveSparks();
    this.moveDust(1);
    // Removes what was killed from every pool, and frees the frame arena.
    this.memory.endTick();
    this.rewind.record(state);

    if (state.phase === Phase.LevelClear && state.phaseTicks >= CLEAR_TICKS) this.loadLevel(state.level + 1);
    else if (this.autoplay && isOver(state) && state.phaseTicks >= AUTOPLAY_RESTART_TICKS) {
      this.restart((state.seed + 1) % (MAX_SEED + 1));
    }
  }

  private stepBack(): void {
    this.rewind.stepBack();
    this.moveDust(-1);
    this.memory.endTick();
  }

  private load(values: State): void {
    // Frees the last level in one step: its world, pools, grids, formulas and sprites.
    this.memory.unloadLevel();
    this.effects.particles.clearSparks();
    this.scene = createScene(this.memory, values, this.input, this.effects);
    this.systems = SYSTEMS.map((createSystem) => createSystem(this.scene));
    this.playBot = createBot(this.scene);
    this.rewind.start(this.state);
  }

  private takeSnapshot(): Snapshot {
    const snapshot = new Snapshot(this.memory.level);
    snapshot.save();
    return snapshot;
  }

  private moveDust(direction: number): void {
    const { Body, player, state } = this.scene;
    this.effects.particles.moveDust(state.ticks, direction, Body.pixelX[player], Body.pixelY[player]);
  }

  private createParticles(): PooledParticles | HeapParticles {
    const { mode, memory, stress } = this;
    return mode === 'heap' ? new HeapParticles(stress) : new PooledParticles(memory.persistent, stress);
  }

  private replaceParticles(): void {
    this.memory.persistent.reset();
    this.effects.particles = this.createParticles();
    this.moveDust(1);
  }
}
