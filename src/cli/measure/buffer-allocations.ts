import type { Pass, Window } from '../attribution/evidence.js';
import type { Thread } from '../browser/thread.js';
import type { Scripts } from '../sources/scripts.js';
import type { Weighted } from '../stacks.js';
import { type BufferProbe, createBufferProbe, type ProbeFrame } from './buffer-probe.js';

const PROBE = "globalThis[Symbol.for('framemem.buffers')]";

/** The thread's own context first, and then those of the iframes that share its heap. */
async function contextsOf(thread: Thread): Promise<(number | undefined)[]> {
  if (thread.id) return [undefined];
  const topId = (await thread.send('Page.getFrameTree')).frameTree.frame.id;
  const ids: number[] = [];
  thread.channel.on('Runtime.executionContextCreated', ({ context: { id, auxData } }) => {
    if (auxData?.isDefault) ids.splice(auxData.frameId === topId ? 0 : ids.length, 0, id);
  });
  await thread.send('Runtime.enable');
  return [...ids];
}

/**
 * V8 makes every typed array's backing store through ArrayBuffer's constructor. A breakpoint there sees them all, where
 * replacing the global would miss code that kept the old one, and break code that compares constructors.
 */
async function installProbe(thread: Thread, contextId?: number): Promise<void> {
  await thread.evaluate(`void (${PROBE} = (${createBufferProbe})())`, contextId);
  const { result } = await thread.send('Runtime.evaluate', { expression: 'ArrayBuffer', contextId });
  const condition = `${PROBE}.count(arguments[0])`;
  await thread.send('Debugger.setBreakpointOnFunctionCall', { objectId: result.objectId as string, condition });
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
export async function countBuffers(thread: Thread, scripts: Scripts, wait: () => Promise<Window>): Promise<Pass> {
  const contexts = await contextsOf(thread);
  // An iframe may go away at any time, or forbid scripts.
  const inEach = async <Result>(call: (contextId?: number) => Promise<Result>): Promise<Result[]> => {
    const results = await Promise.allSettled(contexts.map(call));
    if (results[0].status === 'rejected') throw results[0].reason;
    return results.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  };
  const take = (contextId?: number): Promise<ReturnType<BufferProbe['take']>> =>
    thread.evaluate(`${PROBE}.take()`, contextId);

  try {
    await inEach((contextId) => installProbe(thread, contextId));
    await inEach(take);
    const { fromMs } = await wait();
    const counts = await inEach(take);
    const bytes = counts.flat().map(([stack, weight]) => toAllocation(scripts, stack, weight));
    return { fromMs, toMs: performance.now(), bytes };
  } finally {
    // These are sent even after an interrupt, since a page that the command did not open runs on.
    const expression = `${PROBE}?.remove()`;
    thread.channel.send('Debugger.setBreakpointsActive', { active: false }).catch(() => undefined);
    for (const contextId of contexts) {
      thread.channel.send('Runtime.evaluate', { expression, contextId }).catch(() => undefined);
    }
  }
}
