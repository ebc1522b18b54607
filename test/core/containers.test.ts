import fc from 'fast-check';
import { Arena, BlockPool, List, OutOfMemoryError, padding, Struct, TextBuilder, withScope } from 'framemem';
import { describe, expect, test } from 'vitest';

const listOf = (values: number[], arena = new Arena({ bytes: 1 << 16 })) => {
  const list = new List(Float64Array, arena);
  list.assign(Float64Array.from(values));
  return list;
};

describe('List', () => {
  test('edits in place and checks indices', () => {
    const list = listOf([1, 2, 3, 4]);
    list.set(1, 9);
    list.swapRemove(0);
    expect([list.pop(), ...list.view()]).toEqual([3, 4, 9]);
    for (const index of [-1, 2, 0.5]) {
      for (const call of ['get', 'set', 'swapRemove']) expect(() => list[call](index, 0)).toThrow(RangeError);
    }
  });

  test('fills its arena to the end, and keeps its elements when a push fails', () => {
    const list = new List(Int32Array, new Arena({ bytes: 400 }));
    for (let value = 0; value < 100; value++) list.push(value);
    expect(() => list.push(100)).toThrow(OutOfMemoryError);
    expect([list.length, list.get(99)]).toEqual([100, 99]);
  });

  test('moves to the last bytes of its arena when it cannot grow in place', () => {
    const arena = new Arena({ bytes: 208 });
    const list = listOf([1, 2, 3, 4, 5, 6, 7, 8], arena);
    arena.alloc(64);
    list.push(9);
    expect([...list.view()]).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });

  test('keeps the fractions of a plain array, as values and as keys', () => {
    const list = listOf([]);
    list.assign([1.5, 2.5] as never);
    expect([...list.view()]).toEqual([1.5, 2.5]);
    const rows = listOf([0, 1]);
    rows.sortBy([0.9, 0.1] as never);
    expect([...rows.view()]).toEqual([1, 0]);
  });

  test('survives the end of a scope in which it grew', () => {
    const arena = new Arena({ bytes: 4096, checked: true });
    const list = listOf([1], arena);
    withScope(arena, () => {
      for (let value = 2; value <= 50; value++) list.push(value);
    });
    arena.array(Uint8Array, 3000).fill(7);
    expect([list.length, list.get(0), list.get(49)]).toEqual([50, 1, 50]);
    arena.reset();
    expect(list.length).toBe(0);
  });

  test('gives its block back', () => {
    const blocks = new BlockPool(new Arena({ bytes: 256 }), { blockBytes: 64, capacity: 1 });
    const list = new List(Int32Array, blocks);
    list.push(1);
    list.free();
    expect([blocks.used, list.length]).toEqual([0, 0]);
    list.push(2);
    expect([blocks.used, list.get(0)]).toEqual([1, 2]);
  });

  test('loses nothing when a retain callback throws', () => {
    const list = listOf([1, 2, 3, 4]);
    expect(() => list.retain((value) => (value === 3 ? JSON.parse('{') : value > 1))).toThrow(SyntaxError);
    expect([...list.view()]).toEqual([2, 3, 4]);
  });

  test('filters by index', () => {
    const list = listOf([2, 0, 3, 1]);
    list.retainByIndex((index) => index % 2 === 0);
    expect([...list.view()]).toEqual([2, 3]);
  });
});

describe('TextBuilder', () => {
  const text = new TextBuilder();

  test('builds any Unicode, integers and fixed-point numbers', () => {
    text.clear().text('得点 🚀\ud800 ').int(42, 6).text(' ').int(-7.9).text(' ').int(-0.5).text(' ').fixed(-0.25, 1);
    expect(text.toString()).toBe('得点 🚀\ud800 000042 -7 0 -0.3');
    const long = '🚀x'.repeat(100_000);
    expect(text.clear().text(long).toString()).toBe(long);
  });

  test('refuses text that is no string, and keeps what it has', () => {
    const line = new TextBuilder().text('a');
    expect(() => line.text(4 as never)).toThrow(/takes a string, not number/);
    expect(line.text('b').toString()).toBe('ab');
  });

  test('agrees with toFixed', () => {
    const ties = fc.integer().map((value) => (10 * value + 5) / 1000);
    const value = fc.oneof(fc.double(), fc.double({ min: -1e6, max: 1e6 }), ties, fc.maxSafeInteger());
    fc.assert(
      fc.property(value, fc.oneof(fc.nat(2), fc.nat(15)), (number, decimals) => {
        expect(text.clear().fixed(number, decimals).toString()).toBe(number.toFixed(decimals));
        expect(text.clear().int(number).toString()).toBe(Math.trunc(number).toFixed(0));
      }),
      { seed: 11, numRuns: 20_000, examples: [[0.5, 0]] },
    );
  });

  test('is empty after a reset, and appends nothing when a call fails', () => {
    const arena = new Arena({ bytes: 16 });
    const small = new TextBuilder(arena).text('score');
    expect(() => small.int(123456)).toThrow(OutOfMemoryError);
    expect(() => small.fixed(1, -1)).toThrow(RangeError);
    expect(small.toString()).toBe('score');
    arena.reset();
    expect(small.toString()).toBe('');
  });
});

describe('Struct', () => {
  test('is laid out as in C', () => {
    const layout = { flag: Uint8Array, time: Float64Array, gap: padding(3), id: Uint16Array };
    expect(new Struct(layout)).toMatchObject({ bytes: 24, align: 8, offsets: { flag: 0, time: 8, id: 20 } });
    expect(new Struct(layout, { align: 64 })).toMatchObject({ bytes: 64, align: 64 });
  });

  test('keeps each type of field, in an arena and in a block', () => {
    const types = [Int8Array, Uint8Array, Int16Array, Uint16Array, Int32Array, Uint32Array, Float32Array, Float64Array];
    const record = new Struct(Object.fromEntries(types.map((type) => [type.name, type])));
    const arena = new Arena({ bytes: 1024 });
    const fields = record.fields(arena);
    const pair = record.alloc(arena, 2);
    const block = new BlockPool(arena, { blockBytes: record.bytes, align: record.align, capacity: 1 }).alloc();
    const records = [pair, pair + record.bytes, block];
    for (const at of records) for (const type of types) fields[type.name].set(at, -1.1 - at);
    for (const at of records) {
      for (const type of types) {
        const [expected] = type.of(-1.1 - at);
        expect(fields[type.name].get(at)).toBe(expected);
        expect(new type(arena.buffer, at + record.offsets[type.name], 1)[0]).toBe(expected);
      }
    }
  });

  test('refuses a layout that makes no sense', () => {
    expect(() => new Struct({ x: 'f32' })).toThrow(/"x" must be a class/);
    expect(() => new Struct({ x: Uint8Array, 0: Uint8Array })).toThrow(/reorders/);
    expect(() => new Struct({ gap: padding(-1) })).toThrow(RangeError);
    expect(() => new Struct({ x: Uint8Array }, { align: 3 })).toThrow(RangeError);
  });
});
