import { mkdir, writeFile } from 'node:fs/promises';
import { setFlagsFromString } from 'node:v8';
import { measureGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { importMinified } from '../support/minified.js';
import { repoPath } from '../support/site.js';

/** A game that makes one call of one function. A minifier may move such a function into its caller, as a closure. */
async function tickOf(name: string, call: string) {
  const entry = `out/test/${name}.js`;
  await mkdir(repoPath('out/test'), { recursive: true });
  await writeFile(
    repoPath(entry),
    `import { FrameMemory, List, Pool, ${name === 'own' ? '' : name} } from 'framemem';
    const memory = new FrameMemory({ frameBytes: 1024, levelBytes: 4096 });
    const pool = new Pool(memory.level, { capacity: 4, columns: { x: Float32Array } });
    const rows = new List(Int32Array);
    const body = (arena) => arena.alloc(8);
    function own(count) { for (let row = 0; row < count; row++) rows.clear(); return pool.count; }
    export const tick = () => ${name}(${call});`,
  );
  return (await importMinified(entry)).tick;
}

// The code stays unoptimised, as a game's once-a-frame code does.
setFlagsFromString('--max-optimized-bytecode-size=0');
const bytesPerCall = (tick: () => unknown) => measureGarbage(tick, { warmupCalls: 50, calls: 50 }).heapBytesPerCall;
const bestOfThree = (tick: () => unknown) => Math.min(bytesPerCall(tick), bytesPerCall(tick), bytesPerCall(tick));

test.each([
  ['addConstant', "pool, 'x', 1"],
  ['withScope', 'memory.frame, body'],
  ['collectWithin', "pool, 'x', 'x', 0, 0, 1, rows"],
])('%s is not turned into a closure', async (name, call) => {
  expect(bestOfThree(await tickOf(name, call))).toBeLessThan(16);
});

test("control: the game's own function is", async () => {
  expect(bestOfThree(await tickOf('own', 'pool.count'))).toBeGreaterThan(30);
});
