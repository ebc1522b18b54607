import type { Thread } from '../browser/thread.js';
import { groupBy } from '../lists.js';
import { type CallFrame, pushFrame, type ScriptFunction, tally, totalWeight, type Weighted } from '../stacks.js';

interface HeapNode {
  id: number;
  callFrame: CallFrame;
  selfSize: number;
  children: HeapNode[];
}

interface HeapProfile {
  head: HeapNode;
  samples: { nodeId: number; size: number }[];
}

/** Bytes by stack, built-in and size. The stacks hold no inlined functions, because the sampler does not see those. */
export function bytesOf({ head, samples }: HeapProfile): Weighted[] {
  const samplesByNode = groupBy(samples, ({ nodeId }) => nodeId);
  const found: Weighted[] = [];
  const visit = (node: HeapNode, callers: ScriptFunction[], outerBuiltin?: string): void => {
    const stack = pushFrame(callers, node.callFrame);
    const builtin = stack === callers && stack.length > 0 ? (outerBuiltin ?? node.callFrame.functionName) : undefined;
    const bySize = [...groupBy(samplesByNode.get(node.id) ?? [], ({ size }) => size)];
    const parts = bySize.map(([size, { length }]) => ({ size, weight: size * length }));
    // The node's total is corrected for the odds of being sampled more exactly than its samples are.
    const correction = node.selfSize / totalWeight(parts);
    for (const { size, weight } of parts) found.push({ stack, builtin, size, weight: weight * correction });
    for (const child of node.children) visit(child, stack, builtin);
  };
  visit(head, []);
  return [...tally(found).values()].filter(({ weight }) => weight > 0);
}

/** Starts V8's heap sampler. It forgets each object that is collected, unless `keepsGarbage`. */
export const startSampling = (thread: Thread, samplingInterval: number, keepsGarbage: boolean): Promise<unknown> =>
  thread.send('HeapProfiler.startSampling', {
    samplingInterval,
    includeObjectsCollectedByMinorGC: keepsGarbage,
    includeObjectsCollectedByMajorGC: keepsGarbage,
  });

export const stopSampling = async (thread: Thread): Promise<Weighted[]> =>
  bytesOf((await thread.send('HeapProfiler.stopSampling')).profile);
