import assert from 'node:assert/strict';
import { FrameMemory, NONE } from 'framemem';
import { assertFilled, type Model } from './choices.js';

export const twoTickModel: Model = (checked) => {
  const memory = new FrameMemory({ frameBytes: 0, levelBytes: 0, twoTickBytes: 4096, checked });
  const arena = memory.twoTick;
  let blocks: { at: number; bytes: number; fill: number; tick: number }[] = [];
  let destructorsDue = 0;
  let used = 0;

  return (choose) => {
    const bytes = choose(900);
    if (choose(6) === 0) {
      memory.endTick();
      blocks = blocks.filter((block) => block.tick === memory.ticks - 1);
      used = 0;
    } else if (used + bytes > arena.capacity) {
      assert.equal(arena.tryAlloc(bytes, 1), NONE);
    } else {
      const block = { at: arena.alloc(bytes, 1), bytes, fill: 1 + choose(255), tick: memory.ticks };
      assertFilled(arena.u8, block.at, block.at + bytes, 0);
      arena.u8.fill(block.fill, block.at, block.at + bytes);
      arena.onReset(() => destructorsDue--);
      destructorsDue++;
      blocks.push(block);
      used += bytes;
    }
    assert.deepEqual([arena.used, destructorsDue], [used, blocks.length]);
    for (const block of blocks) assertFilled(arena.u8, block.at, block.at + block.bytes, block.fill);
  };
};
