import type { Tables } from './tables.js';
import { LEVEL_EXPERIENCE, PLAYER_HEALTH, TOP_LEVEL } from './tuning.js';

const byId = (id: string): HTMLElement => document.getElementById(id) as HTMLElement;
const healthBar = byId('health') as HTMLMeterElement;
const experienceBar = byId('experience') as HTMLProgressElement;

/** Text is garbage, so it is made only a few times a second. */
const FRAMES_PER_UPDATE = 10;
let frames = 0;

export function showStatus({ players }: Tables): void {
  if (frames++ % FRAMES_PER_UPDATE !== 0) return;
  const { health, experience, level, kills } = players.columns;
  const earlier = (level[0] - 1) ** 2;
  healthBar.value = health[0] / PLAYER_HEALTH;
  experienceBar.value =
    level[0] < TOP_LEVEL ? (experience[0] / LEVEL_EXPERIENCE - earlier) / (level[0] ** 2 - earlier) : 1;
  byId('level').textContent = String(level[0]);
  byId('kills').textContent = `${kills[0]} kills`;
}

export function say(message: string): void {
  byId('message').textContent = message;
}
