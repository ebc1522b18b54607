import { pushFrame, type ScriptFunction, tally, type Weighted } from '../stacks.js';
import type { Trace, TracedThread } from '../trace/events.js';

export interface Tick extends Weighted {
  atUs: number;
}

/** The CPU profiler's ticks on one thread. Unlike the heap sampler's, they have a line and a column. */
export function cpuTicks({ events }: Trace, thread: TracedThread): Tick[] {
  const [{ pid, tid } = { pid: -1, tid: -1 }] = thread.events;
  const profile = events.find((event) => event.name === 'Profile' && event.pid === pid && event.tid === tid);
  const stacks = new Map<number, ScriptFunction[]>();
  const ticks: Tick[] = [];
  let atUs = profile?.args.data.startTime;
  for (const event of events) {
    if (event.name !== 'ProfileChunk' || event.pid !== pid || event.id !== profile?.id) continue;
    const { cpuProfile, timeDeltas, lines, columns } = event.args.data;
    for (const { id, parent, callFrame } of cpuProfile?.nodes ?? []) {
      stacks.set(id, pushFrame(stacks.get(parent) ?? [], callFrame));
    }
    for (const [index, nodeId] of (cpuProfile?.samples ?? []).entries()) {
      atUs += timeDeltas[index];
      const [stack, line, column] = [stacks.get(nodeId), lines?.[index], columns?.[index]];
      if (stack?.length && line && column)
        ticks.push({ stack, site: { line: line - 1, column: column - 1 }, weight: 1, atUs });
    }
  }
  return ticks;
}

/**
 * The places that allocate. Taking a heap sample costs a hundred times what an allocation does, so they are the places
 * that the heap sampler slows down. `scale` is how much more of the game ran while it did than during `plain`.
 */
export function slowedSites(plain: Weighted[], sampled: Weighted[], scale: number): Weighted[] {
  const before = tally(plain);
  return [...tally(sampled)].flatMap(([key, { stack, site, weight }]) => {
    const plainTicks = before.get(key)?.weight ?? 0;
    const extra = weight - plainTicks * scale;
    const noise = Math.sqrt(weight + Math.max(1, plainTicks) * scale ** 2);
    return extra > 2.5 * noise && extra > (plainTicks * scale) / 2 ? [{ stack, site, weight: extra }] : [];
  });
}
