import { Arena, FrameMemory, NONE, Random, Snapshot } from 'framemem';
import { assertDeterministic, assertNoGarbage } from 'framemem/testing';
import { expect, test } from 'vitest';
import { buildDuel } from '../../docs/examples/duel.js';
import { Link } from '../../docs/examples/link.js';
import { Peer } from '../../docs/examples/peer.js';

const inputAt = (side: number, tick: number) => (Math.floor(tick / (7 + 4 * side)) * (4 + side)) % 9;

function connect(delayTicks: number, lossPercent: number) {
  const random = new Random(new Arena({ bytes: 1024 }), 3);
  const peers = [new Peer(0), new Peer(1)];
  const links = peers.map(() => Object.assign(new Link(random), { delayTicks, lossPercent }));
  const match = { peers, links, random, replayed: 0, play };
  function play(ticks: number) {
    for (let turn = 0; turn < 2 * ticks; turn++) {
      const side = turn % 2;
      const arrived = links[side].carry(peers[side].advance(inputAt(side, peers[side].tick)));
      if (arrived) match.replayed += peers[1 - side].receive(arrived);
    }
  }
  return match;
}

/** Each game's last agreed tick is that of one game which knew every input in time. */
function expectStraightRun(peers: Peer[]) {
  for (const { agreedTick, differedTick, history } of peers) {
    const memory = new FrameMemory({ frameBytes: 1 << 16, levelBytes: 1 << 20 });
    const duel = buildDuel(memory);
    for (let tick = 0; tick < agreedTick; tick++) duel.step(tick, inputAt(0, tick), inputAt(1, tick));
    const snapshot = new Snapshot(memory.level);
    snapshot.save();
    expect(differedTick).toBe(NONE);
    expect(agreedTick).toBeGreaterThan(300);
    expect(duel.ships.columns.score[0] + duel.ships.columns.score[1]).toBeGreaterThan(0);
    expect(history.checksum(agreedTick)).toBe(snapshot.checksum());
  }
}

test('the duel keeps no state outside its arena', () => {
  const { memory, duel } = new Peer(0);
  assertDeterministic(memory.level, (tick) => duel.step(tick, inputAt(0, tick), inputAt(1, tick)));
});

test.each([
  [0, 0],
  [8, 10],
  [40, 0],
  [40, 90],
])(
  'with a delay of %i ticks and %i percent loss, both games are the one that had no network',
  (delayTicks, lossPercent) => {
    const match = connect(delayTicks, lossPercent);
    match.play(800);
    expect(match.replayed).toBeGreaterThan(0);
    expectStraightRun(match.peers);
  },
);

test('packets may overtake each other, and the games wait out a dead link', () => {
  const { peers, links, random, play } = connect(0, 20);
  for (let tick = 0; tick < 400; tick++) {
    for (const link of links) link.delayTicks = random.below(41);
    play(1);
  }
  links[0].lossPercent = 100;
  play(200);
  expect(peers.map((peer) => peer.isWaiting)).toEqual([true, true]);
  links[0].lossPercent = 0;
  play(200);
  expectStraightRun(peers);
});

test('control: both games notice a cheat, and not before its tick', () => {
  const { peers, play } = connect(8, 10);
  peers[0].cheatTick = 100;
  play(150);
  for (const { agreedTick, differedTick } of peers) {
    expect(agreedTick).toBeLessThanOrEqual(100);
    expect(differedTick).toBeGreaterThan(100);
    expect(differedTick).toBeLessThan(110);
  }
});

test('once warm, a tick of both games makes no garbage', () => {
  const { play } = connect(8, 10);
  assertNoGarbage(() => play(1), { warmupCalls: 5000, calls: 1000 });
});
