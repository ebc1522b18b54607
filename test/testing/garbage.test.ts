import { execFileSync } from 'node:child_process';
import { runInNewContext } from 'node:vm';
import { assertNoGarbage, measureGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { repoPath } from '../support/site.js';

const kept: unknown[] = [undefined];
const escaping = (make: () => unknown) => () => {
  kept[0] = make();
};

test('a function that allocates nothing passes', () => {
  const values = new Float64Array(100);
  const tick = () => {
    for (let index = 0; index < values.length; index++) values[index] += 0.5;
  };
  expect(assertNoGarbage(tick).collections).toBe(0);
});

test('one escaping object per call fails', () => {
  expect(() => assertNoGarbage(escaping(() => ({ x: 1 })))).toThrow(/allocates \d\d\.\d bytes per call.*limit is 1\./);
});

test('a known rate is measured within 3%, across collections', () => {
  const measurement = measureGarbage(
    escaping(() => new Array(500)),
    { calls: 50_000 },
  );
  expect(measurement.collections).toBeGreaterThan(3);
  expect(measurement.heapBytesPerCall / 4000).toBeGreaterThan(0.97);
  expect(measurement.heapBytesPerCall / 4000).toBeLessThan(1.03);
});

test('a backing store counts against the limit', () => {
  const options = { maxBytesPerCall: 500, warmupCalls: 10, calls: 100 };
  expect(() =>
    assertNoGarbage(
      escaping(() => new Uint8Array(100_000)),
      options,
    ),
  ).toThrow(/allocates/);
});

test("backing stores are counted exactly under Node's default flags, with dead ones waiting to be freed", () => {
  const script = `import { measureGarbage } from 'framemem/testing';
    const counts = new Set();
    for (let warmupCalls = 0; warmupCalls < 1000; warmupCalls += 25) {
      const body = () => (globalThis.kept = new Uint8Array(100_000));
      for (let call = 0; call < 400; call++) body();
      counts.add(measureGarbage(body, { warmupCalls, calls: 100 }).backingStoreBytesPerCall);
    }
    process.stdout.write([...counts].join());`;
  const output = execFileSync(process.execPath, ['--input-type=module', '-e', script], { cwd: repoPath('.') });
  expect(String(output)).toBe('100000');
});

test('a collection that the measurement itself sets off is not charged to the function', () => {
  // A small young generation fills often, and the arrays vary the spot at which it does.
  const script = `import { measureGarbage } from 'framemem/testing';
    const body = () => {};
    let most = 0;
    for (let round = 0; round < 6000; round++) {
      globalThis.kept = new Array(round % 997);
      most = Math.max(most, measureGarbage(body, { warmupCalls: 0, calls: 1 }).heapBytesPerCall);
    }
    process.stdout.write(String(most));`;
  const flags = [
    '--max-optimized-bytecode-size=0',
    '--no-sparkplug',
    '--max-semi-space-size=1',
    '--no-concurrent-array-buffer-sweeping',
    '--input-type=module',
  ];
  const output = execFileSync(process.execPath, [...flags, '-e', script], { cwd: repoPath('.') });
  expect(Number(output)).toBeLessThan(100_000);
});

test('what cannot be measured is refused', () => {
  expect(() => measureGarbage(async () => {})).toThrow(/promise/);
  expect(() => measureGarbage(async () => {}, { warmupCalls: 0 })).toThrow(/promise/);
  expect(() => measureGarbage(runInNewContext('async () => {}'))).toThrow(/promise/);
  expect(() => measureGarbage(() => {}, { calls: 0 })).toThrow(RangeError);
  expect(() => assertNoGarbage(() => {}, { maxBytesPerCall: Number.NaN })).toThrow(RangeError);
});

test('at their defaults, both calls agree on a function that takes long to warm up', () => {
  const warmsLate = (calls = 0) => escaping(() => (++calls < 5000 ? { calls } : undefined));
  expect(measureGarbage(warmsLate()).heapBytesPerCall).toBeLessThanOrEqual(1);
  expect(assertNoGarbage(warmsLate()).heapBytesPerCall).toBeLessThanOrEqual(1);
  expect(measureGarbage(warmsLate(), { warmupCalls: 2000 }).heapBytesPerCall).toBeGreaterThan(16);
});

// Node 20 reports its compiled code only in large steps.
test.runIf(Number.parseInt(process.versions.node, 10) >= 24)('rounds go on while V8 compiles', () => {
  const options = { warmupCalls: 0, calls: 100 };
  let calls = 0;
  const compilesForTenRounds = () => {
    if (calls++ >= 1000 || calls % 100 !== 1) return;
    // Each is new code, and runs for long enough to be compiled.
    new Function(`for (let turn = ${calls}; turn < 1e6; turn++);`)();
  };
  assertNoGarbage(compilesForTenRounds, options);
  expect(calls).toBeGreaterThan(1000);
});

test('rounds end soon once V8 has stopped compiling', () => {
  let calls = 0;
  const littersFor19Rounds = escaping(() => (calls++ < 19 * 3000 ? { calls } : undefined));
  expect(() => assertNoGarbage(littersFor19Rounds)).toThrow(/allocates/);
});

test('counts that are given are kept exactly', () => {
  let calls = 0;
  measureGarbage(
    escaping(() => ({ calls: calls++ })),
    { warmupCalls: 30, calls: 12 },
  );
  expect(calls).toBe(42);
});

test('an unknown option is refused', () => {
  expect(() => measureGarbage(() => {}, { warmup: 5 })).toThrow('no option "warmup". Did you mean');
  expect(() => assertNoGarbage(() => {}, { maxBytesPerTick: 5 })).toThrow('Did you mean "maxBytesPerCall"?');
});
