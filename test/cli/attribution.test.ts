import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { slowedSites } from '../../src/cli/attribution/cpu-samples.js';
import { type Share, tabulate } from '../../src/cli/attribution/function-table.js';
import { undoInlining } from '../../src/cli/attribution/inlining.js';
import { allocatingSites } from '../../src/cli/attribution/lines.js';
import { Sizes } from '../../src/cli/attribution/sizes.js';
import { bufferBytesPerFrame } from '../../src/cli/measure/buffer-rate.js';
import { measureGrowth } from '../../src/cli/measure/retention.js';
import { Outline } from '../../src/cli/sources/outline.js';
import { tally, type Weighted } from '../../src/cli/stacks.js';

const sizes = Sizes.near(500);

/** A key is "caller callee", then maybe ".builtin", then maybe ":bytes of each object". */
const weighted = (weights: Record<string, number>): Weighted[] =>
  Object.entries(weights).map(([key, weight]) => {
    const [, names, builtin, bytes = 32] = /^([\w ]+)(?:\.(\w+))?(?::(\d+))?$/.exec(key);
    const stack = names.split(' ').map((name) => ({ name, scriptId: name, line: 0, column: 0 }));
    return { stack, builtin, size: sizes.reported(Number(bytes)), weight };
  });

const weightsOf = (items: Weighted[]) =>
  Object.fromEntries(
    [...tally(items.map(({ stack, weight }) => ({ stack, weight }))).values()].map(({ stack, weight }) => [
      stack.map(({ name }) => name).join(' '),
      Math.round(weight),
    ]),
  );

test.each([1, 204, 300, 481, 730, 1200, 7777, 250_000])(
  'near an interval of %i, no object passes for a boxed number',
  (bytes) => {
    const near = Sizes.near(bytes);
    const boxed = Array.from({ length: 30 }, (_, index) => 12 + 4 * index).filter((it) =>
      near.isBoxed(near.reported(it)),
    );
    expect(boxed).toEqual([12]);
  },
);

describe('inlining', () => {
  const undo = (real, uninlined, slowed = {}) =>
    undoInlining(weighted(real), weighted(uninlined), weighted(slowed), sizes);

  test.each([
    [
      'what was inlined, and no real call',
      { f: 400, 'f real': 400 },
      { 'f a': 300, 'f b': 100, 'f real': 400 },
      {},
      { 'f a': 300, 'f b': 100, 'f real': 400 },
    ],
    ['a function that was inlined partway through', { f: 900, 'f a': 100 }, { 'f a': 1000 }, {}, { 'f a': 1000 }],
    [
      'the caller of a built-in',
      { 'f.set:900': 50, 'f:700': 40 },
      { 'f a.set:800': 50, 'f b:600': 40 },
      {},
      { 'f a': 50, 'f b': 40 },
    ],
    [
      'no function whose objects are of another size',
      { f: 100 },
      { 'f a': 100, 'f b:20': 9000, 'f c:12': 9000 },
      {},
      { 'f a': 100 },
    ],
    ['the twin that sampling slowed', { f: 100 }, { 'f a': 100, 'f b': 100 }, { 'f b': 30 }, { 'f b': 100 }],
    ['neither twin, if only their amounts differ', { f: 100 }, { 'f a': 900, 'f b': 110 }, {}, { f: 100 }],
    [
      'the twin that was inlined in two ways',
      { f: 20, 'f g': 80 },
      { 'f g a': 100, 'f g b': 100 },
      { 'f g b': 9 },
      { 'f g b': 100 },
    ],
    ['objects that V8 joined', { 'f:64': 100 }, { 'f a': 100 }, {}, { 'f a': 100 }],
    ['objects that V8 joined nearly always', { 'f:64': 100 }, { 'f a': 99, 'f a:64': 1 }, {}, { 'f a': 100 }],
    ['nobody, without evidence', { f: 100 }, {}, {}, { f: 100 }],
  ])('bytes go to %s', (_, real, uninlined, slowed, expected) => {
    expect(weightsOf(undo(real, uninlined, slowed))).toEqual(expected);
  });

  test('twins that nothing tells apart are named as suspects, and neither is blamed', () => {
    const [only, ...others] = undo({ f: 100 }, { 'f a': 100, 'f b': 100 });
    expect([only.stack.length, only.suspects.map(({ name }) => name), others]).toEqual([1, ['a', 'b'], []]);
  });

  test('takes no busy function for one that allocates', () => {
    const plain = weighted({ busy: 500, allocates: 2 });
    expect(weightsOf(slowedSites(plain, weighted({ busy: 1400, allocates: 204, chance: 3 }), 2))).toEqual({
      allocates: 200,
    });
  });
});

describe('lines', () => {
  /** "§" marks where sampling slowed the unoptimised code, and "¶" the real code. A "?" ends what is not measured. */
  function linesOf(marked: string, bytes: Record<string, number>) {
    const code = marked.replace(/[§¶]/g, '');
    const ticks = (mark: string) =>
      [...marked.matchAll(new RegExp(mark, 'g'))].map(({ index }) => ({
        at: marked.slice(0, index).replace(/[§¶]/g, '').length,
        weight: 50,
      }));
    const lineOf = (offset: number) => code.slice(0, offset).split('\n').length;
    const outline = new Outline(code, '').functionAt(0);
    return allocatingSites({
      outline,
      sizes,
      bytes: weighted(bytes),
      unoptimised: ticks('§'),
      real: ticks('¶'),
      lineOf,
      callsOf: (name) => outline.calls.filter((it) => it.name === name).map(({ at }) => at),
    })
      .map(({ at, makes, measured }) => `${lineOf(at)} ${makes}${measured ? '' : '?'}`)
      .sort();
  }

  test.each([
    ['()=>{\n¶for(;;)\nk[§i]={a,b}\n¶}', { 'f:20': 9 }, ['3 object']],
    ['()=>{\n§a=[1,2],\nb={},\n§c="n"+a}', { 'f:16': 9 }, ['2 array', '4 string']],
    ['()=>{\n§x=y*2\nk=new Array(9000)}', { 'f:36008': 9 }, ['3 array?']],
    ['()=>{\nv.set(a§*b)\n§k=()=>1}', { f: 9 }, ['3 closure']],
    ['()=>{\nm.set(a,b)\n§k={a,b}}', { 'f:20': 9, 'f.set:900': 9 }, ['2 map entry?', '3 object']],
    ['()=>{\n§removed={a,b}\n§k={a,b,c}}', { 'f:24': 9 }, ['3 object']],
    ['()=>{\nfor(§a of b)\n§k={a,b}}', { 'f:20': 9 }, ['3 object']],
    ['()=>{\n§k=ctx.§measureText(a)}', { 'f.measureText:16': 9 }, ['2 result of measureText()']],
    ['()=>{\n¶§for(;;){\nlet x=a§*b\n§p.x=x}}', { 'f:12': 9 }, ['4 boxed number?']],
    ['()=>{\n§¶p.x=a*b\n§p.y=a*b}', { 'f:12': 9 }, ['2 boxed number']],
    ['()=>{\n§¶k=[a]}', { 'f:12': 9, 'f:16': 9 }, ['2 array', '2 array']],
    ['()=>{\na=Math.random()\nb=¶a*2\nc=random()}', { 'f.random:12': 9 }, ['2 boxed number?', '4 boxed number?']],
    ['()=>{\n¶a=1\n¶b=2\n¶c=3}', { 'f:12': 9 }, []],
    ['()=>{\nthis.x=a*b\nthis.life=a*b|0\nthis.id=a+b}', { 'f:12': 9 }, ['2 boxed number?']],
    ['()=>{\n§k[i]=a*b}', { 'f:12': 9 }, []],
    ['()=>{\nlet g=§¶sin(a)*b\n§draw(g)}', { 'f:12': 9 }, ['3 boxed number?']],
    ['()=>{\nk.splice(i,1)}', { 'f.splice:12': 9, 'f.splice:16': 9 }, ['2 array?']],
    ['()=>{\nthis.bind(a)\nk=[a,b]}', { 'f:16': 9 }, ['3 array?']],
    ['()=>{\nthrow new Error()\n§¶}', { f: 9 }, []],
  ])('%j', (marked, bytes, expected) => {
    expect(linesOf(marked, bytes)).toEqual(expected);
  });
});

describe("a library's callers", () => {
  const named = (name: string, origin: 'game' | 'package') => ({
    name,
    origin,
    file: 'a.js',
    line: 1,
    packageName: '',
  });
  const share = (caller: string, weight: number, ...lines: number[]): Share => ({
    source: named('make', 'package'),
    worker: '',
    column: 'heapBytesPerFrame',
    weight,
    caller: named(caller, 'game'),
    callLines: lines.map((line) => ({ file: 'a.js', line, code: '', makes: [], measured: false })),
  });

  test.each([
    [10, []],
    [900, [7]],
  ])('beside 90 bytes of unknown calls, a call with %i lists the lines %j', (bytes, lines) => {
    const [caller] = tabulate([share('fire', 90), share('fire', bytes, 7)]).callers;
    expect(caller.lines.map(({ line }) => line)).toEqual(lines);
  });

  test.each([
    [5, 'fire (a.js:1)'],
    [80, 'fire (a.js:1), among others'],
  ])('beside another with %i bytes, one with 90 is named as "%s"', (bytes, label) => {
    expect(tabulate([share('fire', 90), share('burn', bytes)]).functions[0].calledFrom).toBe(label);
  });
});

test.each([0, 80_000])('a leak of %i bytes a second is told from the garbage of frames', async (rate) => {
  let [nowMs, garbage, collections] = [0, 0, 0];
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => nowMs);
  onTestFinished(() => clock.mockRestore());
  const tab = { wait: async (seconds: number) => (nowMs += 1000 * seconds) };
  // Frames run before the answer to a collection arrives, and before any request but one that waited behind it.
  const send = async (method: string) => {
    if (method === 'HeapProfiler.collectGarbage') {
      await new Promise(setImmediate);
      garbage = 0;
      await new Promise(setImmediate);
      garbage = 1e5 * (1 + ((++collections * 7) % 5));
      return {};
    }
    await new Promise(setImmediate);
    return { usedSize: 5e6 + (rate * nowMs) / 1000 + garbage };
  };
  expect(await measureGrowth(tab as never, { send } as never, 4, true)).toEqual({ heap: rate, buffers: 0 });
});

describe('backing stores', () => {
  const readings = (bytes: number[]) => bytes.map((it, index) => ({ atMs: index * 50, bytes: it }));
  const rising = readings([0, 500, 1000, 100, 600, 1100]);
  const counted = (bytes: number, frames: number) => ({ bytes, frames, durationMs: 1000 });

  test('those that the browser makes are seen in the readings', () => {
    expect(bufferBytesPerFrame(rising, { meanFrameMs: 10, collections: 1 }, counted(0, 100))).toBe(100);
  });

  test('those that are freed between readings are seen in the count', () => {
    expect(bufferBytesPerFrame(readings([9, 9, 9]), { meanFrameMs: 10, collections: 15 }, counted(5000, 50))).toBe(100);
  });

  test('a fixed-timestep game is not charged for being slowed by the count', () => {
    expect(bufferBytesPerFrame(rising, { meanFrameMs: 10, collections: 1 }, counted(10_000, 10))).toBe(100);
  });
});
