import type { Tab } from '../browser/tab.js';
import { startTrace, TIMELINE } from '../browser/trace.js';
import type { Scripts } from '../sources/scripts.js';
import { type BufferProbe, createBufferProbe, type ProbeFrame } from './buffer-probe.js';
import type { Weighted } from './stacks.js';
import { tracedFrames } from './timeline.js';

const PROBE = "globalThis[Symbol.for('framemem.buffers')]";

export interface BufferPass {
  /** Bytes over the whole pass. */
  allocations: Weighted[];
  frames: number;
  durationMs: number;
}

/** The page's own context first, and then those of the iframes that share its heap. */
async function pageContexts(tab: Tab): Promise<number[]> {
  const topId = (await tab.send('Page.getFrameTree')).frameTree.frame.id;
  const ids: number[] = [];
  tab.session.on('Runtime.executionContextCreated', ({ context: { id, auxData } }) => {
    if (auxData?.isDefault) ids.splice(auxData.frameId === topId ? 0 : ids.length, 0, id);
  });
  await tab.send('Runtime.enable');
  return [...ids];
}

/**
 * V8 makes every typed array's backing store through ArrayBuffer's constructor. A breakpoint there sees them all, where
 * replacing the global would miss code that kept the old one, and break code that compares constructors.
 */
async function installProbe(tab: Tab, contextId: number): Promise<void> {
  await tab.evaluate(`void (${PROBE} = (${createBufferProbe})())`, contextId);
  const { result } = await tab.send('Runtime.evaluate', { expression: 'ArrayBuffer', contextId });
  const condition = `${PROBE}.count(arguments[0])`;
  await tab.send('Debugger.setBreakpointOnFunctionCall', { objectId: result.objectId as string, condition });
}

function toAllocation(scripts: Scripts, stackJson: string, weight: number): Weighted {
  const frames = (JSON.parse(stackJson) as ProbeFrame[]).flatMap(([name, hash, line, column, atLine, atColumn]) => {
    const scriptId = scripts.idOfHash(hash);
    const site = { line: atLine - 1, column: atColumn - 1 };
    return scriptId ? [{ it: { name, scriptId, line: line - 1, column: column - 1 }, site }] : [];
  });
  return { stack: frames.map(({ it }) => it).reverse(), site: frames[0]?.site, weight };
}

/** Counts backing stores as they are made, which the heap sampler cannot see. The debugger must be on. */
export async function countBuffers(tab: Tab, scripts: Scripts, seconds: number): Promise<BufferPass> {
  const contexts = await pageContexts(tab);
  // An iframe may go away at any time, or forbid scripts.
  const inEach = async <Result>(call: (contextId: number) => Promise<Result>): Promise<Result[]> => {
    const results = await Promise.allSettled(contexts.map(call));
    if (results[0].status === 'rejected') throw results[0].reason;
    return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  };
  const take = (contextId: number): Promise<ReturnType<BufferProbe['take']>> =>
    tab.evaluate(`${PROBE}.take()`, contextId);

  await inEach((contextId) => installProbe(tab, contextId));
  const endTrace = await startTrace(tab, TIMELINE);
  const [{ nowMs: fromMs }] = await inEach(take);
  await tab.wait(seconds);
  const counts = await inEach(take);
  await tab.send('Debugger.setBreakpointsActive', { active: false });
  await inEach((contextId) => tab.evaluate(`${PROBE}.remove()`, contextId));
  const toMs = counts[0].nowMs;
  return {
    allocations: counts.flatMap(({ stacks }) => stacks.map(([stack, bytes]) => toAllocation(scripts, stack, bytes))),
    frames: tracedFrames(await endTrace()).filter(({ runMs }) => runMs >= fromMs && runMs < toMs).length,
    durationMs: toMs - fromMs,
  };
}
