import { Arena, FrameMemory, Scratch, withScope } from 'framemem';
import { expect, test } from 'vitest';

test('a scope rewinds on return and on a throw', () => {
  const arena = new Arena({ bytes: 256 });
  arena.alloc(16);
  expect(withScope(arena, (scratch, bytes) => scratch.alloc(bytes), 100)).toBe(16);
  const failing = (scratch: Arena) => scratch.alloc(100) + JSON.parse('{');
  expect(() => withScope(arena, failing)).toThrow(SyntaxError);
  expect([arena.used, arena.peak]).toEqual([16, 116]);
});

test('an async body is refused', () => {
  expect(() => withScope(new Arena({ bytes: 16 }), async () => {})).toThrow(/cannot be async/);
});

test.each([false, true])("a callee's scratch never overlaps its caller's or its result (checked: %s)", (checked) => {
  const memory = new FrameMemory({ frameBytes: 256, levelBytes: 0, checked });
  const scratch = new Scratch(memory, { bytes: 1024 });
  const countTo = (results: Arena, last: number): Int32Array =>
    scratch.scopeFor(results, (own) => {
      const held = own.array(Int32Array, 4).fill(last);
      const earlier = last > 1 ? countTo(own, last - 1) : [];
      scratch.scope((other) => void other.array(Int32Array, 8).fill(-1));
      const result = results.array(Int32Array, last);
      result.set([...earlier, held[3]]);
      return result;
    });
  expect([...countTo(memory.frame, 5)]).toEqual([1, 2, 3, 4, 5]);
  expect(memory.gauges.map((gauge) => [gauge.name, gauge.used])).toEqual([
    ['frame', 20],
    ['scratch A', 0],
    ['scratch B', 0],
  ]);
  memory.endTick();
});
