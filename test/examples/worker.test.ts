import { Snapshot } from 'framemem';
import { assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { buildLiquid } from '../../docs/examples/liquid.js';
import { Mailbox } from '../../docs/examples/mailbox.js';

function openMailbox(slotBytes: number) {
  const buffer = Mailbox.createBuffer(slotBytes);
  return { writer: new Mailbox(buffer, 'writer'), reader: new Mailbox(buffer, 'reader') };
}

test('the reader gets the latest whole save, whatever the other thread does halfway through a copy', () => {
  const { writer, reader } = openMailbox(2);
  const post = (value, halfway = () => {}) =>
    writer.post({
      toBytes(slot) {
        slot[0] = value;
        halfway();
        slot[1] = value;
        return 2;
      },
    });
  const seen = [];
  const take = (halfway = () => {}) =>
    reader.take({
      fromBytes(slot) {
        const first = slot[0];
        halfway();
        seen.push(`${first} ${slot[1]}`);
      },
    });

  expect(take()).toBe(false);
  post(1);
  take(() => [2, 3, 4, 5].map((value) => post(value)));
  post(6, () => expect([take(), take()]).toEqual([true, false]));
  post(7, take);
  expect([take(), take()]).toEqual([true, false]);
  expect(seen).toEqual(['1 1', '5 5', '6 6', '7 7']);
});

test("the worker's tick makes no garbage once warm, and the page loads its saves with one view each", () => {
  const [simulated, drawn] = [buildLiquid(), buildLiquid()];
  const [sent, received] = [simulated, drawn].map(({ memory }) => new Snapshot(memory.level));
  sent.save();
  const { writer, reader } = openMailbox(sent.byteLength);
  const pointer = new Int32Array(3);
  const tick = () => {
    simulated.step(pointer);
    sent.save();
    writer.post(sent);
  };
  assertNoGarbage(tick, { warmupCalls: 500, calls: 100 });

  expect(drawn.drops.columns.x).not.toEqual(simulated.drops.columns.x);
  const load = () => {
    writer.post(sent);
    reader.take(received);
    received.restore();
  };
  assertNoGarbage(load, { warmupCalls: 500, calls: 100, maxBytesPerCall: 200 });
  expect(drawn.drops.columns).toEqual(simulated.drops.columns);
});
