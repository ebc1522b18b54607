import type { Tab } from '../browser/tab.js';
import { type CallFrame, pushFrame, type ScriptFunction, tally, type Weighted } from './stacks.js';

interface HeapNode {
  id: number;
  callFrame: CallFrame;
  selfSize: number;
  children: HeapNode[];
}

/** Bytes by stack. The stacks hold no inlined functions, because the heap sampler does not see those. */
export interface HeapSamples {
  /** In objects that are sampled in proportion to their size. */
  small: Weighted[];
  /** In objects that are sampled once each, however large. */
  large: Weighted[];
}

/** V8 reports a small object as a multiple of its size that comes to at most this many intervals. */
const LARGE_FROM_INTERVALS = 2.2;

/** Starts V8's heap sampler, and returns the call that ends it. */
export async function startHeapSampling(tab: Tab, intervalBytes: number): Promise<() => Promise<HeapSamples>> {
  await tab.send('HeapProfiler.startSampling', {
    samplingInterval: intervalBytes,
    includeObjectsCollectedByMinorGC: true,
    includeObjectsCollectedByMajorGC: true,
  });
  return async () => {
    const { profile } = await tab.send('HeapProfiler.stopSampling');
    const largeBytes = new Map<number, number>();
    for (const { nodeId, size } of profile.samples) {
      if (size > LARGE_FROM_INTERVALS * intervalBytes) largeBytes.set(nodeId, size + (largeBytes.get(nodeId) ?? 0));
    }
    const small: Weighted[] = [];
    const large: Weighted[] = [];
    const visit = (node: HeapNode, callers: ScriptFunction[]): void => {
      const stack = pushFrame(callers, node.callFrame);
      const weight = largeBytes.get(node.id) ?? 0;
      // The node's total is corrected for the odds of being sampled more exactly than its samples are.
      const isAllLarge = weight > 0.85 * node.selfSize;
      if (weight > 0) large.push({ stack, weight: isAllLarge ? node.selfSize : weight });
      if (node.selfSize > 0 && !isAllLarge) small.push({ stack, weight: node.selfSize - weight });
      for (const child of node.children) visit(child, stack);
    };
    visit(profile.head, []);
    return { small: [...tally(small).values()], large: [...tally(large).values()] };
  };
}
