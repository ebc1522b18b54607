import { Arena, NONE, Random } from 'framemem';
import { attachHud } from 'framemem/hud';
import { createScreen } from './duel-screen.js';
import { fixedStep, TICK_SECONDS } from './fixed-step.js';
import { Link } from './link.js';
import { Peer } from './peer.js';
import { Pilot } from './pilot.js';

const KEYS = [
  ['KeyW', 'KeyA', 'KeyS', 'KeyD'],
  ['ArrowUp', 'ArrowLeft', 'ArrowDown', 'ArrowRight'],
];

// What belongs to neither game: the luck of the link and the bots, and the charts.
const pageArena = new Arena({ bytes: 1 << 16 });
const random = new Random(pageArena, 1);

const sections = document.querySelectorAll('section');
const peers = [new Peer(0), new Peer(1)];
const links = [new Link(random), new Link(random)];
const screens = await Promise.all(peers.map((peer, side) => createScreen(peer, sections[side], pageArena)));
const pilots = screens.map(({ canvas }, side) => new Pilot(KEYS[side], canvas, random));

const advance = fixedStep(() => {
  for (let side = 0; side < 2; side++) {
    const { x, y } = peers[side].duel.ships.columns;
    const sent = peers[side].advance(pilots[side].inputFor(x[side], y[side]));
    const arrived = links[side].carry(sent);
    screens[1 - side].chartTick(arrived ? peers[1 - side].receive(arrived) : 0);
  }
});
requestAnimationFrame(function frame(nowMs) {
  advance(nowMs);
  for (let side = 0; side < 2; side++) screens[side].draw();
  requestAnimationFrame(frame);
});
attachHud({ memory: peers[0].memory, collapsed: true });

const byId = (id: string) => document.getElementById(id) as HTMLInputElement;

function writeVerdict(): void {
  const agreed = Math.max(...peers.map((peer) => peer.agreedTick));
  const differed = Math.min(...peers.map((peer) => peer.differedTick).filter((tick) => tick !== NONE));
  const [state, text] = Number.isFinite(differed)
    ? ['differed', `Out of sync: the checksums differed at tick ${differed}`]
    : agreed === NONE
      ? ['unknown', 'No checksum has arrived yet']
      : ['agreed', `In sync up to tick ${agreed}: the checksums are equal`];
  Object.assign(byId('verdict'), { className: state, textContent: text });
}

// Text is garbage, so it is written a few times a second, and not in every frame.
setInterval(() => {
  for (const screen of screens) screen.writeText();
  writeVerdict();
}, 250);

function readSliders(): void {
  const [delayTicks, lossPercent] = [byId('delay').valueAsNumber, byId('loss').valueAsNumber];
  for (const link of links) Object.assign(link, { delayTicks, lossPercent });
  byId('delay-text').value = `${Math.round(delayTicks * TICK_SECONDS * 1000)} ms`;
  byId('loss-text').value = `${lossPercent}%`;
}
readSliders();
addEventListener('input', readSliders);
// A slider that kept the focus would take the arrow keys from the second player.
addEventListener('pointerup', () => (document.activeElement as HTMLElement | null)?.blur());

byId('cheat').addEventListener('click', () => {
  peers[0].cheatTick = peers[0].tick;
  byId('cheat').disabled = true;
});
byId('restart').addEventListener('click', () => location.reload());

// For a look from the console.
Object.assign(window, { peers, memory: peers[0].memory });
