import { Arena, NONE, OutOfMemoryError } from 'framemem';
import { describe, expect, test } from 'vitest';

describe.each([false, true])('checked: %s', (checked) => {
  const arenaOf = (bytes: number) => new Arena({ name: 'test', bytes, checked });

  test('gives the worked results', () => {
    const small = arenaOf(64);
    expect([small.alloc(8, 4), small.used, small.tryAlloc(128, 1)]).toEqual([0, 8, NONE]);
    small.reset();
    expect([small.used, small.peak, small.refusals]).toEqual([0, 8, 1]);

    const packed = arenaOf(1024);
    for (const bytes of [4, 4, 6]) packed.alloc(bytes, 1);
    expect([packed.used, packed.remaining]).toEqual([14, 1010]);
  });

  test('says what ran out and what to do', () => {
    const arena = arenaOf(64);
    arena.alloc(16);
    expect(() => arena.alloc(2 ** 40)).toThrow(OutOfMemoryError);
    expect(() => arena.alloc(50)).toThrow(/Arena "test".*50 bytes.*48 of 64.*tryAlloc/);
  });

  test.each(['U8', 'I8', 'U16', 'I16', 'U32', 'I32', 'F32', 'F64'])('alloc%s gives an aligned index', (type) => {
    const arena = arenaOf(64);
    const view = arena[type.toLowerCase()];
    arena.u8[arena.alloc(1, 1)] = 9;
    const at = arena[`alloc${type}`](3);
    expect([...view.subarray(at, at + 3)]).toEqual([0, 0, 0]);
    expect(arena.used).toBe(4 * view.BYTES_PER_ELEMENT);
    for (const count of [-1, 0.5, Number.NaN]) expect(() => arena[`alloc${type}`](count)).toThrow(RangeError);
  });

  test.each([
    [-1, 16],
    [1.5, 16],
    [Number.NaN, 16],
    [Number.POSITIVE_INFINITY, 16],
    ['8', 16],
    [undefined, 16],
    [8, 0],
    [8, 3],
    [8, -4],
    [8, 1.5],
    [8, 8192],
  ])('%s bytes at alignment %s is a RangeError', (bytes, align) => {
    const arena = arenaOf(64);
    for (const call of ['alloc', 'tryAlloc', 'allocUnzeroed', 'tryAllocUnzeroed']) {
      expect(() => arena[call](bytes, align)).toThrow(RangeError);
    }
    expect(arena.used).toBe(0);
  });

  test('a class that is no typed array is refused, and frees nothing', () => {
    const arena = arenaOf(1024);
    arena.alloc(16);
    for (const type of [Array, DataView]) expect(() => arena.array(type, 4)).toThrow(RangeError);
    expect(arena.used).toBe(16);
  });

  test('a view works while the arena fills', () => {
    const arena = arenaOf(1 << 16);
    const view = arena.array(Float32Array, 2);
    view.set([1, 2]);
    while (arena.tryAlloc(100) !== NONE);
    expect([...view]).toEqual([1, 2]);
  });

  test('a mark is reusable until a reset or an outer rewind', () => {
    const arena = arenaOf(1024);
    const outer = arena.mark();
    arena.alloc(16);
    const inner = arena.mark();
    for (let pass = 0; pass < 2; pass++) {
      arena.alloc(100);
      arena.rewind(inner);
      expect(arena.used).toBe(16);
    }
    arena.rewind(outer);
    arena.alloc(16);
    arena.mark();
    for (const bad of [inner, arenaOf(8).mark(), 0, 16, NONE]) expect(() => arena.rewind(bad)).toThrow(RangeError);
    arena.reset();
    expect(() => arena.rewind(outer)).toThrow(RangeError);
  });

  test('every destructor runs and the reset completes, even if some throw', () => {
    const arena = arenaOf(64);
    const log: unknown[] = [];
    const at = arena.allocU8(1);
    arena.u8[at] = 5;
    arena.onReset(() => log.push(arena.u8[at]));
    for (const message of ['first', 'second']) {
      arena.onReset(() => {
        arena.onReset(() => log.push('late'));
        throw new Error(message);
      });
    }
    expect(() => arena.reset()).toThrow(/second[\s\S]*first/);
    arena.reset();
    expect([log, arena.used]).toEqual([[5, 'late', 'late'], 0]);
  });

  test('a destructor may use a scope, or reset the arena', () => {
    const arena = arenaOf(256);
    let runs = 0;
    arena.alloc(16);
    arena.onReset(() => runs++);
    const mark = arena.mark();
    arena.onReset(() => arena.reset());
    arena.onReset(() => {
      const own = arena.mark();
      arena.alloc(16);
      arena.rewind(own);
    });
    arena.rewind(mark);
    expect([runs, arena.used]).toEqual([1, 0]);
  });

  test("stays inside the caller's buffer, and zeroes what was there", () => {
    const bytes = new Uint8Array(1 << 14).fill(7);
    const arena = new Arena({ buffer: bytes.buffer, byteOffset: 16, bytes: 64, checked });
    for (let pass = 0; pass < 2; pass++) {
      expect(arena.array(Uint8Array, arena.capacity).every((byte) => byte === 0)).toBe(true);
      arena.reset();
    }
    expect([...bytes.subarray(0, 16), ...bytes.subarray(80)].every((byte) => byte === 7)).toBe(true);
    expect(new Arena({ buffer: new ArrayBuffer(100), checked }).capacity).toBe(checked ? 50 : 100);
  });

  test('1,000 warm array() calls make no new view', () => {
    const arena = arenaOf(1 << 16);
    const tick = () => {
      for (let call = 0; call < 1000; call++) arena.array(Float32Array, 3 + (call % 2));
      arena.reset();
    };
    tick();
    tick();
    const misses = arena.viewMisses;
    tick();
    expect([misses >= 1000, arena.viewMisses]).toEqual([true, misses]);
  });
});

test.each([
  { bytes: -1 },
  { bytes: 2 ** 30 + 1 },
  {},
  { buffer: new ArrayBuffer(32), bytes: 33 },
  { buffer: new ArrayBuffer(32), byteOffset: 4 },
  { buffer: new ArrayBuffer(32, { maxByteLength: 64 }) },
  { buffer: new Uint8Array(32) },
])('refuses the options %o', (options) => {
  expect(() => new Arena(options)).toThrow(RangeError);
});

test('memory that was never used is not touched', () => {
  const before = process.memoryUsage.rss();
  const arena = new Arena({ bytes: 2 ** 30 });
  arena.alloc(2 ** 30);
  arena.reset();
  expect(process.memoryUsage.rss() - before).toBeLessThan(50e6);
});

test('the view cache is bounded, and keeps serving a frame that outgrows it', () => {
  const arena = new Arena({ bytes: 16 * 100_000 });
  for (let tick = 0; tick < 2; tick++) {
    while (arena.remaining > 0) arena.array(Float32Array, 4);
    arena.reset();
  }
  expect(arena.viewMisses).toBe(200_000 - 65_521);
});

test('the recent peak sees memory that a scope has already freed', () => {
  const arena = new Arena({ bytes: 1024 });
  const mark = arena.mark();
  arena.alloc(500);
  arena.rewind(mark);
  arena.alloc(100);
  expect([arena.takeRecentPeak(), arena.takeRecentPeak(), arena.peak]).toEqual([500, 100, 500]);
});
