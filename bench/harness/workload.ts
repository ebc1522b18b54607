export type Runtime = 'node' | 'chromium';
/** What Chromium draws with. With no GPU and no flags that is SwiftShader, on which its WebGPU runs too. */
export type Graphics = 'mesa' | 'swiftshader' | 'webgpu';

/** One contender, set up and ready to tick. */
export interface Run {
  tick(): void;
  /** Runs between ticks and is not timed. */
  settle?(): void;
  /** Equal for every contender that did the same work. */
  checksum(): number;
}

export interface Workload {
  title: string;
  /** Ticks that are reported on their own, because players feel them. 600 unless a tick is very slow. */
  firstTicks?: number;
  warmTicks: number;
  only?: Runtime;
  /** Mesa, if left out. */
  graphics?: Graphics;
  /** The fraction by which checksums may differ, for pictures that 32-bit floats round differently. */
  tolerance?: number;
  /** The fewest processes for each contender, for a headline or a figure that moves much. */
  leastRounds?: number;
  /** Contenders that do other work, and whose checksum is not compared. */
  yardsticks?: string[];
  contenders: Record<string, () => Run | Promise<Run>>;
}

export interface Timing {
  meanMs: number;
  p50Ms: number;
  p99Ms: number;
  worstMs: number;
}

/** The garbage pass follows the timed ticks, because the timer allocates. */
export const garbageTicks = ({ warmTicks }: Workload): number => Math.min(warmTicks, 300);

export interface Garbage {
  heapBytesPerTick: number;
  collections: number;
}

export interface Measurement extends Garbage {
  first: Timing;
  warm: Timing;
  checksum: number;
}

export interface Result extends Measurement {
  runtime: Runtime;
  workload: string;
  contender: string;
  /** The warm timing of each round. The other figures are those of the round with the median mean. */
  rounds: Timing[];
}
