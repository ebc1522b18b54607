import type { FrameMemory } from 'framemem';
import { ArenaStorage, createMemory } from '../storage/arena/arena-storage.js';
import { HeapStorage } from '../storage/heap/heap-storage.js';
import { restoreSnapshot, takeSnapshot } from '../storage/snapshot.js';
import type { StorageMode } from '../storage/storage.js';
import { playBot } from './bot.js';
import { checksumOf } from './checksum.js';
import { LEVELS, waveTable } from './content/levels.js';
import { type GameOptions, MAX_SEED, MAX_STRESS, requireMode, requireWhole } from './options.js';
import { MAX_RANDOM } from './random.js';
import { enterPhase, Input, isOver, Phase, type Scene, State } from './state.js';
import { updateBoss } from './systems/boss.js';
import { removeEnemies } from './systems/deaths.js';
import { swirlDust } from './systems/dust.js';
import { launchFireworks } from './systems/fireworks.js';
import { flyEnemies } from './systems/flight.js';
import { fireGuns } from './systems/guns.js';
import { steerMissiles } from './systems/homing.js';
import { movePickups } from './systems/pickups.js';
import { movePlayer, placePlayer } from './systems/player.js';
import { resolvePlayerHits } from './systems/player-hits.js';
import { advancePhase, CLEAR_TICKS } from './systems/progress.js';
import { dropBomb, spreadShockWave } from './systems/shock-wave.js';
import { resolveShots } from './systems/shot-hits.js';
import { launchWaves } from './systems/waves.js';
import { fireWeapons } from './systems/weapons.js';
import { seconds } from './units.js';

const AUTOPLAY_RESTART_TICKS = seconds(4);

/** A tick, in order. Called one by one, each would be turned by a minifier into a closure, made anew at every call. */
const SYSTEMS: readonly ((scene: Scene) => void)[] = [
  dropBomb,
  fireWeapons,
  movePlayer,
  launchWaves,
  flyEnemies,
  fireGuns,
  steerMissiles,
  resolveShots,
  spreadShockWave,
  resolvePlayerHits,
  removeEnemies,
  updateBoss,
  movePickups,
  launchFireworks,
  swirlDust,
  advancePhase,
];

/** The whole game, with no Pixi and no DOM. Set `input`, call `tick()`, and read `state` and `storage`. */
export class Game implements Scene {
  readonly memory: FrameMemory;
  readonly input = new Input();
  state: State;
  storage: ArenaStorage | HeapStorage;
  mode: StorageMode;
  stress: number;
  autoplay: boolean;
  cues = 0;

  constructor({ seed = 1, storage = 'framemem', stress = 0, autoplay = false, checked = false }: GameOptions = {}) {
    this.state = new State(requireWhole('seed', seed, MAX_SEED));
    this.stress = requireWhole('stress', stress, MAX_STRESS);
    this.mode = requireMode(storage);
    this.autoplay = autoplay;
    this.memory = createMemory(checked);
    this.storage = this.openStorage();
    placePlayer(this.storage);
    swirlDust(this);
  }

  /** One sixtieth of a second. */
  tick(): void {
    if (this.autoplay) playBot(this);
    for (let index = 0; index < SYSTEMS.length; index++) SYSTEMS[index](this);
    this.storage.endTick();

    const { state } = this;
    state.ticks = (state.ticks + 1) & MAX_RANDOM;
    if (state.phase === Phase.LevelClear && state.phaseTicks >= CLEAR_TICKS) this.loadLevel(state.level + 1);
    else if (this.autoplay && isOver(state) && state.phaseTicks >= AUTOPLAY_RESTART_TICKS) {
      this.restart((state.seed + 1) % (MAX_SEED + 1));
    }
  }

  restart(seed = this.state.seed): void {
    this.state = new State(requireWhole('seed', seed, MAX_SEED));
    this.loadLevel(0);
  }

  /** Frees the level that was loaded, in one step, and starts this one. */
  loadLevel(level: number): void {
    const { state } = this;
    state.level = requireWhole('level', level, LEVELS.length - 1);
    state.levelTicks = 0;
    state.nextWave = 0;
    state.shockRadius = 0;
    enterPhase(state, Phase.Waves);
    this.storage.unload();
    this.storage = this.openStorage();
    placePlayer(this.storage);
    swirlDust(this);
  }

  /** Carries the game in progress over to the other storage. Only the dust starts afresh. */
  setMode(mode: StorageMode): void {
    if (requireMode(mode) === this.mode) return;
    const snapshot = takeSnapshot(this.storage);
    this.storage.unload();
    this.mode = mode;
    this.storage = this.openStorage();
    restoreSnapshot(this.storage, snapshot);
    swirlDust(this);
  }

  setStress(particles: number): void {
    this.stress = requireWhole('stress', particles, MAX_STRESS);
    this.storage.setStress(this.stress);
    swirlDust(this);
  }

  /** Equal for two games exactly when they are in the same state, barring a 1 in 2^30 chance. */
  checksum(): number {
    return checksumOf(this);
  }

  private openStorage(): ArenaStorage | HeapStorage {
    const waves = waveTable(this.state.level, this.state.seed);
    return this.mode === 'heap'
      ? new HeapStorage(waves, this.stress)
      : new ArenaStorage(this.memory, waves, this.stress);
  }
}
