import { FrameMemory, Snapshot } from 'framemem';
import { expect, onTestFinished, test } from 'vitest';

// A file of its own, so that no earlier test has made a memory that the library shares.
test('a game holds one WebAssembly memory for each lasting arena, since small devices have room for three', () => {
  const { Memory } = WebAssembly;
  let made = 0;
  WebAssembly.Memory = class extends Memory {
    serial = ++made;
  };
  onTestFinished(() => void Object.assign(WebAssembly, { Memory }));
  const memory = new FrameMemory({ frameBytes: 1024, levelBytes: 1 << 16, twoTickBytes: 1024 });
  memory.level.alloc(50_000);
  const snapshot = new Snapshot(memory.level);
  snapshot.save();
  snapshot.checksum();
  snapshot.fromBytes(snapshot.toBytes());
  expect(made).toBe(1);
  memory.createLevel({ bytes: 1024 }).dispose();
  expect(made).toBe(2);
});
