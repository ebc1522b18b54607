// The simulation's thread in the worker example.
import { Snapshot } from 'framemem';
import { fixedStep } from './fixed-step.js';
import { buildLiquid } from './liquid.js';
import { Mailbox } from './mailbox.js';

addEventListener('message', ({ data }: MessageEvent<{ buffer: SharedArrayBuffer; pointer: Int32Array }>) => {
  const { memory, step } = buildLiquid();
  const snapshot = new Snapshot(memory.level);
  const mailbox = new Mailbox(data.buffer, 'writer');
  const advance = fixedStep(() => {
    step(data.pointer);
    snapshot.save();
    mailbox.post(snapshot);
  });
  setInterval(() => advance(performance.now()), 4);
});
