import type { Trace } from '../browser/trace.js';
import { pushFrame, type ScriptFunction, tally, type Weighted } from './stacks.js';

export interface CpuSamples {
  ticks: Map<string, Weighted>;
  frames: number;
}

/** The CPU profiler's ticks on the page's main thread. Its stacks do hold inlined functions. */
function* cpuTicks({ events, main, pid }: Trace): Generator<Weighted> {
  const id = events.find((event) => event.name === 'Profile' && event.pid === pid && event.tid === main[0]?.tid)?.id;
  const stacks = new Map<number, ScriptFunction[]>();
  for (const event of events) {
    if (event.name !== 'ProfileChunk' || event.pid !== pid || event.id !== id) continue;
    const { cpuProfile, lines, columns } = event.args.data;
    for (const { id, parent, callFrame } of cpuProfile?.nodes ?? []) {
      stacks.set(id, pushFrame(stacks.get(parent) ?? [], callFrame));
    }
    for (const [index, nodeId] of (cpuProfile?.samples ?? []).entries()) {
      const stack = stacks.get(nodeId);
      if (!stack?.length) continue;
      const [line, column] = [lines?.[index], columns?.[index]];
      yield { stack, site: line && column ? { line: line - 1, column: column - 1 } : undefined, weight: 1 };
    }
  }
}

export const countTicks = (trace: Trace, frames: number): CpuSamples => ({ ticks: tally(cpuTicks(trace)), frames });

/**
 * The places that allocate. Taking a heap sample costs a hundred times what an allocation does, so they are the places
 * that the heap sampler slows down, and their extra ticks are in proportion to their bytes.
 */
export function slowedSites(plain: CpuSamples, sampled: CpuSamples): Weighted[] {
  const scale = sampled.frames / Math.max(1, plain.frames);
  return [...sampled.ticks].flatMap(([key, item]) => {
    const plainTicks = plain.ticks.get(key)?.weight ?? 0;
    const extra = item.weight - plainTicks * scale;
    const noise = Math.sqrt(item.weight + Math.max(1, plainTicks) * scale ** 2);
    return extra > 3 * noise && extra > plainTicks * scale ? [{ ...item, weight: extra }] : [];
  });
}
