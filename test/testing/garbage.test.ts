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

const runScript = (script, ...flags) =>
  JSON.parse(execFileSync(process.execPath, [...flags, '--input-type=module', '-e', script], { cwd: repoPath('.') }));

test('code that V8 compiles meanwhile is not counted, nor the page that it opens', () => {
  const script = `import { getHeapSpaceStatistics } from 'node:v8';
    import { measureGarbage } from 'framemem/testing';
    const codeBytes = () => getHeapSpaceStatistics().find((space) => space.space_name === 'code_space').space_used_size;
    const values = new Int32Array(64);
    const rules = Array.from({ length: 300 }, (_, rule) => {
      const step = \`values[at] = (values[(at + 1) & 63] + \${rule}) & 1023;\`;
      return new Function('values', \`for (let at = 0; at < 64; at++) { \${step.repeat(12)} }\`).bind(null, values);
    });
    const before = codeBytes();
    const bytes = rules.map((rule) => measureGarbage(rule, { warmupCalls: 0, calls: 200 }).heapBytesPerCall * 200);
    console.log(JSON.stringify({ most: Math.max(...bytes), compiled: codeBytes() - before }));`;
  const { most, compiled } = runScript(script);
  expect(compiled, 'control: pages of code were filled').toBeGreaterThan(500_000);
  // What is left are V8's notes on each function, such as the types that it met.
  expect(most).toBeLessThan(100_000);
});

test('objects that V8 puts straight into the old space are counted in a short measurement', () => {
  // V8 does so once most objects of a literal survive, and the young generation can grow no more.
  const script = `import { measureGarbage } from 'framemem/testing';
    const ring = new Array(200_000).fill(null);
    let made = 0;
    const spawn = () => void (ring[made++ % ring.length] = { x: made, y: 1 });
    while (made < 2e6) spawn();
    const rounds = Array.from({ length: 60 }, () => measureGarbage(spawn, { warmupCalls: 0, calls: 1000 }));
    console.log(JSON.stringify(rounds.map((round) => round.heapBytesPerCall)));`;
  for (const control of [[], ['--no-allocation-site-pretenuring']]) {
    const bytes = runScript(script, '--max-semi-space-size=1', ...control);
    expect(bytes[0]).toBeGreaterThan(38);
    // The sweep after a major collection can disturb a round.
    expect(bytes.filter((perCall) => perCall > 38 && perCall < 50).length).toBeGreaterThan(54);
  }
});

test("a measurement leaves another's heap sampler running", () => {
  const script = `import { Session } from 'node:inspector/promises';
    import { measureGarbage } from 'framemem/testing';
    const session = new Session();
    session.connect();
    const isSampling = () => session.post('HeapProfiler.getSamplingProfile').then(() => true, () => false);
    measureGarbage(() => {});
    const alone = await isSampling();
    await session.post('HeapProfiler.startSampling');
    measureGarbage(() => {});
    console.log(JSON.stringify([alone, await isSampling()]));`;
  expect(runScript(script)).toEqual([false, true]);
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

test('rounds go on while V8 compiles', () => {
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
