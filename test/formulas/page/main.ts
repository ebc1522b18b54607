import * as framemem from 'framemem';
import { busyScene, checksums } from './scenes.js';

const { level } = new framemem.FrameMemory({ frameBytes: 4096, levelBytes: 1 << 20 });
const random = new framemem.Random(level, 1);

const WORK = {
  nothing() {},
  formulas: busyScene(framemem, level),
  wholeNumbers: () => random.below(1_000_000_000) + random.between(-5, 5) + Number(random.chance(1, 3)),
  floats: () => random.float(),
};

function bytesPerCall(name: keyof typeof WORK) {
  const calls = 2000;
  const measure = (work) => {
    for (let call = 0; call < calls; call++) work();
    gc();
    const before = performance.memory.usedJSHeapSize;
    for (let call = 0; call < calls; call++) work();
    return performance.memory.usedJSHeapSize - before;
  };
  return (measure(WORK[name]) - measure(WORK.nothing)) / calls;
}

Object.assign(globalThis, { checksums: () => checksums(framemem), bytesPerCall });
