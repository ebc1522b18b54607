import { addConstant, addScaled, countDown, FrameMemory, kernelBackend, List, multiplyConstant, Pool } from 'framemem';

/** Shows whether the page's policy is in force. */
function mayEvaluate() {
  try {
    return new Function('return true')();
  } catch {
    return false;
  }
}

/** Runs a small particle system, and returns its exact end state. */
export function probe() {
  const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 16 });
  const sparks = new Pool(memory.level, {
    capacity: 1000,
    columns: { x: Float32Array, vx: Float32Array, life: Float32Array },
  });
  const { x, vx, life } = sparks.columns;
  const counts = new List(Int32Array, memory.level);
  for (let tick = 0; tick < 100; tick++) {
    for (let spark = 1; spark <= 7; spark++) {
      const row = sparks.spawn();
      vx[row] = tick / spark;
      life[row] = spark / 10;
    }
    addConstant(sparks, 'vx', 0.3);
    multiplyConstant(sparks, 'vx', 0.98);
    addScaled(sparks, 'x', 'vx', 1 / 60);
    countDown(sparks, 'life', 1 / 60);
    memory.frame.array(Float32Array, 16).fill(tick);
    memory.endTick();
    counts.push(sparks.count);
  }
  const state = { x: [...x.subarray(0, sparks.count)], lastCount: counts.get(99) };
  const backend = kernelBackend(sparks);
  memory.unloadLevel();
  return { state, backend, mayEvaluate: mayEvaluate() };
}
