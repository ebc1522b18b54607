import { Bench } from 'tinybench';
import { WORKLOADS } from '../workloads/index.js';
import type { Run, Timing } from './workload.js';

const FIRST_TICKS = 600;

/** Times each of exactly `ticks` ticks, with the collections that fall into them. */
function timeTicks(run: Run, ticks: number): Timing {
  const bench = new Bench({ iterations: ticks, time: 0, warmup: false, throws: true });
  const [{ result }] = bench.add('tick', run.tick, { async: false, beforeEach: run.settle }).runSync();
  if (result.state !== 'completed') throw new Error(`The benchmark ended as "${result.state}".`);
  const { mean, p50, p99, max } = result.latency;
  return { meanMs: mean, p50Ms: p50, p99Ms: p99, worstMs: max };
}

export interface TimedRun {
  first: Timing;
  warm: Timing;
  checksum: number;
  /** One more tick, untimed. */
  step(): void;
}

export async function timeContender(workload: string, contender: string): Promise<TimedRun> {
  const { contenders, firstTicks = FIRST_TICKS, warmTicks } = WORKLOADS[workload];
  const run = await contenders[contender]();
  const first = timeTicks(run, firstTicks);
  const warm = timeTicks(run, warmTicks);
  const step = (): void => {
    run.settle?.();
    run.tick();
  };
  return { first, warm, checksum: run.checksum(), step };
}
