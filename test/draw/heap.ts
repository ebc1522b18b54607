import type { Rig } from './rig.js';

/** The bytes allocated in and below the functions of that name. */
function bytesBelow(node, name, inside = false) {
  const counted = inside || node.callFrame.functionName === name;
  return node.children.reduce((sum, child) => sum + bytesBelow(child, name, counted), counted ? node.selfSize : 0);
}

/** The heap bytes of one frame of `kit.drawFrames(count)`, the engine's included. */
export async function bytesPerFrame(rig: Rig, frames = 40) {
  const session = await rig.page.context().newCDPSession(rig.page);
  await session.send('HeapProfiler.startSampling', {
    samplingInterval: 64,
    includeObjectsCollectedByMajorGC: true,
    includeObjectsCollectedByMinorGC: true,
  });
  await rig.run((kit, frames) => kit.drawFrames(frames), frames);
  const { profile } = await session.send('HeapProfiler.stopSampling');
  await session.detach();
  return bytesBelow(profile.head, 'drawFrames') / frames;
}

/** Collects all garbage, and returns the bytes that remain. */
export async function collectGarbage({ page }: Rig) {
  const session = await page.context().newCDPSession(page);
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize } = await session.send('Runtime.getHeapUsage');
  await session.detach();
  return usedSize;
}
