import assert from 'node:assert/strict';
import { Arena, NONE, OutOfMemoryError } from 'framemem';
import { assertFilled, assertRefused, type Choose, type Model, pick } from './choices.js';

const CAPACITY = 12_000;
const ALIGNS = [1, 2, 4, 8, 16, 64, 256];

interface Block {
  at: number;
  /** Where it would be in an unchecked arena. */
  position: number;
  bytes: number;
  align: number;
  fill: number;
}

export const arenaModel: Model = (checked) => {
  const arena = new Arena({ bytes: CAPACITY, checked });
  let blocks: Block[] = [];
  let marks: { mark: number; used: number; destructors: number }[] = [];
  let outdatedMark = 0;
  let used = 0;
  let peak = 0;
  let serial = 0;
  const pending: number[] = [];
  let ran: number[] = [];

  const size = (choose: Choose) => (choose(10) === 0 ? choose(6000) : choose(70));
  const nextPosition = (align: number) => Math.ceil(used / align) * align;

  function keep(block: Omit<Block, 'fill'>) {
    assert.equal((arena.byteOffset + block.at) % block.align, 0);
    if (!checked) assert.equal(block.at, block.position);
    for (const other of blocks) {
      assert(Math.max(block.at, other.at) >= Math.min(block.at + block.bytes, other.at + other.bytes), 'overlap');
    }
    const fill = 1 + (serial++ % 255);
    arena.u8.fill(fill, block.at, block.at + block.bytes);
    blocks.push({ ...block, fill });
  }

  function allocate(choose: Choose) {
    const [bytes, align, zeroed] = [size(choose), pick(choose, ALIGNS), choose(4) > 0];
    const position = nextPosition(align);
    if (position + bytes > CAPACITY) {
      assert.equal(zeroed ? arena.tryAlloc(bytes, align) : arena.tryAllocUnzeroed(bytes, align), NONE);
      return assertRefused(arena, OutOfMemoryError, () => arena.alloc(bytes, align));
    }
    const at = zeroed ? arena.alloc(bytes, align) : arena.allocUnzeroed(bytes, align);
    if (zeroed) assertFilled(arena.u8, at, at + bytes, 0);
    used = position + bytes;
    keep({ at, position, bytes, align });
  }

  function resize(choose: Choose) {
    const old = choose(2) ? blocks.at(-1) : pick(choose, blocks);
    if (!old || old.position > used) return;
    const bytes = size(choose);
    const inPlace = old.bytes > 0 && old.position + old.bytes === used && old.position >= (marks.at(-1)?.used ?? 0);
    const stays = inPlace || bytes <= old.bytes;
    const position = stays ? old.position : nextPosition(old.align);
    const call = () => arena.resize(old.at, old.bytes, bytes, old.align);
    if (position + bytes > CAPACITY) return assertRefused(arena, OutOfMemoryError, call);
    const at = call();
    if (stays) assert.equal(at, old.at);
    assertFilled(arena.u8, at, at + Math.min(bytes, old.bytes), old.fill);
    assertFilled(arena.u8, at + old.bytes, at + bytes, 0);
    if (inPlace || !stays) used = position + bytes;
    blocks = blocks.filter((block) => block !== old);
    keep({ at, position, bytes, align: old.align });
  }

  function mark() {
    const value = arena.mark();
    if (marks.at(-1)?.mark !== value) marks.push({ mark: value, used, destructors: pending.length });
  }

  function addDestructor() {
    const id = serial++;
    pending.push(id);
    arena.onReset(() => ran.push(id));
  }

  function free(choose: Choose) {
    const depth = choose(marks.length + 1);
    const target = marks[depth - 1];
    ran = [];
    if (target) arena.rewind(target.mark);
    else arena.reset();
    assert.deepEqual(ran, pending.splice(target?.destructors ?? 0).reverse());
    outdatedMark = marks[depth]?.mark ?? outdatedMark;
    marks = marks.slice(0, depth);
    used = target?.used ?? 0;
    blocks = blocks.filter((block) => block.position < used);
  }

  function misuse(choose: Choose) {
    const calls = [
      () => arena.tryAlloc(-1),
      () => arena.tryAlloc(8, 3),
      () => arena.allocF32(1.5),
      () => arena.rewind(outdatedMark),
      () => arena.resize(0, CAPACITY + 1, 8),
    ];
    assertRefused(arena, RangeError, pick(choose, calls));
  }

  const operations = [allocate, allocate, allocate, allocate, resize, resize, mark, addDestructor, free, misuse];
  return (choose) => {
    pick(choose, operations)(choose);
    peak = Math.max(peak, used);
    assert.deepEqual([arena.used, arena.remaining, arena.peak], [used, CAPACITY - used, peak]);
    for (const { at, bytes, fill } of blocks) assertFilled(arena.u8, at, at + bytes, fill);
  };
};
