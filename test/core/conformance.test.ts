import {
  type Allocator,
  Arena,
  BlockPool,
  defaultAllocator,
  FrameMemory,
  heapAllocator,
  List,
  OutOfMemoryError,
  TextBuilder,
  UnsupportedOperationError,
  withAllocator,
} from 'framemem';
import { describe, expect, test } from 'vitest';

/** What a user might write: it can only allocate. */
const allocateOnly = (): Allocator => {
  const refuse = () => {
    throw new UnsupportedOperationError('"mine" only allocates.');
  };
  return {
    name: 'mine',
    supports: () => false,
    array: heapAllocator.array,
    resizeArray: refuse,
    freeArray: refuse,
    freeAll: refuse,
  };
};

const dirtyBuffer = () => new Uint8Array(1 << 14).fill(0xaa).buffer;

const ALLOCATORS: [string, () => Allocator][] = [
  ['the heap', () => heapAllocator],
  ["a user's allocator", allocateOnly],
  ...[false, true].flatMap((checked): [string, () => Allocator][] => {
    const memory = () => new FrameMemory({ frameBytes: 8192, levelBytes: 1 << 15, twoTickBytes: 8192, checked });
    return [
      [`an arena (checked: ${checked})`, () => new Arena({ bytes: 8192, checked })],
      [`an arena over a buffer (checked: ${checked})`, () => new Arena({ buffer: dirtyBuffer(), checked })],
      [`the frame arena (checked: ${checked})`, () => memory().frame],
      [`the two-tick arena (checked: ${checked})`, () => memory().twoTick],
      [`a block pool (checked: ${checked})`, () => new BlockPool(memory().level, { blockBytes: 512, capacity: 32 })],
    ];
  }),
];

describe.each(ALLOCATORS)('%s', (_, create) => {
  test('gives zeroed, exact views that do not overlap', () => {
    const allocator = create();
    const types = [Uint8Array, Float64Array, Int16Array, Float32Array];
    const views = Array.from({ length: 20 }, (_, length) => {
      const view = allocator.array(types[length % 4], length);
      expect(view).toEqual(new types[length % 4](length));
      return view.fill(length);
    });
    for (const view of views) expect(view.every((value) => value === view.length)).toBe(true);
  });

  test('refuses a senseless or impossible length, and carries on', () => {
    const allocator = create();
    const view = allocator.array(Int32Array, 2).fill(3);
    for (const length of [-1, 1.5, Number.NaN]) expect(() => allocator.array(Int32Array, length)).toThrow(RangeError);
    expect(() => allocator.array(Int32Array, 2 ** 52)).toThrow(OutOfMemoryError);
    if (allocator.supports('resize')) {
      expect(() => allocator.resizeArray(view, 2 ** 50)).toThrow(OutOfMemoryError);
      expect(() => allocator.resizeArray(view, -1)).toThrow(RangeError);
    }
    expect([...view]).toEqual([3, 3]);
  });

  test.each(['last', 'earlier'])('resizes the %s allocation, or says that it cannot', (which) => {
    const allocator = create();
    const view = allocator.array(Int32Array, 4);
    view.set([1, 2, 8, 9]);
    const neighbour = which === 'earlier' ? allocator.array(Int32Array, 2).fill(7) : [7, 7];
    if (!allocator.supports('resize')) {
      return expect(() => allocator.resizeArray(view, 2)).toThrow(UnsupportedOperationError);
    }
    const shrunk = allocator.resizeArray(view, 2);
    expect([...shrunk]).toEqual([1, 2]);
    expect([...allocator.resizeArray(shrunk, 4), ...neighbour]).toEqual([1, 2, 0, 0, 7, 7]);
  });

  test('frees one array, or says that it cannot', () => {
    const allocator = create();
    const view = allocator.array(Uint8Array, 8).fill(1);
    if (!allocator.supports('free')) return expect(() => allocator.freeArray(view)).toThrow(UnsupportedOperationError);
    allocator.freeArray(view);
    for (let pass = 0; pass < 100; pass++) {
      const again = allocator.array(Uint8Array, 500);
      expect(again).toEqual(new Uint8Array(500));
      allocator.freeArray(again.fill(1));
    }
  });

  test('frees everything, or says that it cannot', () => {
    const allocator = create();
    if (!allocator.supports('freeAll')) return expect(() => allocator.freeAll()).toThrow(UnsupportedOperationError);
    const list = new List(Int32Array, allocator);
    for (let pass = 0; pass < 100; pass++) {
      const view = allocator.array(Uint8Array, 500);
      expect(view).toEqual(new Uint8Array(500));
      view.fill(1);
      list.push(pass);
      expect([...list.view()]).toEqual([pass]);
      allocator.freeAll();
    }
  });

  test('backs the containers that are made in its scope', () => {
    const allocator = create();
    const [list, text] = withAllocator(allocator, () => [new List(Float32Array), new TextBuilder()] as const);
    expect([list.allocator, text.allocator]).toEqual([allocator, allocator]);
    const values = Array.from({ length: 128 }, (_, index) => index);
    for (const value of values) {
      list.push(value);
      text.int(value % 10);
    }
    expect([...list.view()]).toEqual(values);
    expect(text.toString()).toBe(values.map((value) => value % 10).join(''));
  });
});

test('the default allocator nests, and is restored after a throw', () => {
  const outer = new Arena({ bytes: 64 });
  withAllocator(outer, () => {
    expect(() => withAllocator(allocateOnly(), () => JSON.parse('{'))).toThrow(SyntaxError);
    expect(defaultAllocator()).toBe(outer);
  });
  expect(defaultAllocator()).toBe(heapAllocator);
});

test('a list refuses an allocator that could free it silently', () => {
  expect(() => new List(Int32Array, { ...allocateOnly(), supports: () => true })).toThrow(/"mine".*onReset/);
});
