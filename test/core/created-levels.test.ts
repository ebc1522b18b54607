import { compileKernel, FrameMemory, History, LifetimeError, List, NONE, Pool, Snapshot } from 'framemem';
import { expect, test } from 'vitest';

const newMemory = (checked = false) => new FrameMemory({ frameBytes: 64, levelBytes: 1 << 16, checked });
const sceneIn = (memory) => memory.createLevel({ bytes: 1 << 16, name: 'shop' });
const coinsIn = (arena) => new Pool(arena, { name: 'coins', capacity: 8, columns: { x: Float32Array } });
const gaugeNames = (memory) => memory.gauges.map(({ name }) => name);

test.each([false, true])('a created level is swept, runs SIMD and is saved by itself (checked: %s)', (checked) => {
  const memory = newMemory(checked);
  const scene = sceneIn(memory);
  const [own, other] = [coinsIn(scene), coinsIn(memory.level)];
  const fall = compileKernel(own, [], 'x += 1; if (x > 2) kill();');
  const snapshot = new Snapshot(scene);
  own.columns.x.set([1, 2], own.spawnMany(2));
  snapshot.save();
  fall();
  other.spawn();
  memory.endTick();
  expect([fall.backend, own.count, scene.checked]).toEqual(['simd', 1, checked]);
  snapshot.restore();
  expect([own.count, other.count]).toEqual([2, 1]);
  expect(gaugeNames(memory)).toEqual(['frame', 'level', 'shop', 'coins', 'coins']);
});

test.each([false, true])('levels end one by one (checked: %s)', (checked) => {
  const memory = newMemory(checked);
  const [first, second] = [sceneIn(memory), sceneIn(memory)];
  const pools = [first, second, memory.level].map(coinsIn);
  const list = new List(Int32Array, first);
  list.push(1);
  const history = new History(first, { bytes: 4096 });
  history.save(0);
  first.dispose();
  first.dispose();
  expect([...pools, first, second].map(({ disposed }) => disposed)).toEqual([true, false, false, true, false]);
  memory.unloadLevel();
  memory.endTick();
  expect([pools[1].disposed, list.length, first.buffer.byteLength]).toEqual([false, 0, 0]);
  expect(gaugeNames(memory)).toEqual(['frame', 'level', 'shop', 'coins']);
  const uses = [
    () => first.mark(),
    () => first.alloc(1),
    () => coinsIn(first),
    () => list.push(1),
    () => history.save(1),
  ];
  for (const use of [...uses, () => first.reset(), () => first.onReset(() => {}), () => first.allocF32(1)]) {
    expect(use).toThrow(new LifetimeError('Arena "shop" was disposed. Make a new arena.'));
  }
});

test("a destructor's error comes after the level has ended, and a destructor may dispose it again", () => {
  const memory = newMemory();
  const scene = sceneIn(memory);
  const coins = coinsIn(scene);
  scene.onReset(() => {
    scene.dispose();
    throw new Error('mine');
  });
  expect(() => scene.dispose()).toThrow('mine');
  expect([scene.disposed, coins.disposed, gaugeNames(memory)]).toEqual([true, true, ['frame', 'level']]);
});

test('reset() gives a created level fresh memory', () => {
  const scene = sceneIn(newMemory());
  const stale = coinsIn(scene).columns.x;
  scene.reset();
  const coins = coinsIn(scene);
  coins.spawn();
  stale[0] = 7;
  expect(coins.columns.x[0]).toBe(0);
});

test("a scene that starts again does not know the last one's handles, and equal programs get equal ones", () => {
  const play = () => {
    const memory = newMemory();
    const handles = [];
    for (let round = 0; round < 50; round++) {
      const scene = sceneIn(memory);
      const coins = coinsIn(scene);
      const handle = coins.handle(coins.spawn());
      for (const older of handles) expect(coins.rowOf(older)).toBe(NONE);
      handles.push(handle);
      scene.dispose();
    }
    return handles;
  };
  expect(play()).toEqual(play());
});

test.each([[undefined], [{}], [{ bytes: -1 }], [{ bytes: 64, buffer: new ArrayBuffer(64) }]])(
  'the options %j are refused',
  (options) => {
    const memory = newMemory();
    expect(() => memory.createLevel(options)).toThrow(/bytes|"buffer"/);
    expect(gaugeNames(memory)).toEqual(['frame', 'level']);
  },
);
