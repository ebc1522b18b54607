// Edit this file while live-edit.html runs. The embers change their ways, and neither they nor their past are lost.
import { kill, mix, random, rgba, sin } from 'framemem/formulas';

export interface Ember {
  x: number;
  y: number;
  vx: number;
  life: number;
  color: number;
}

const LIFE_TICKS = 240;
const LIFT = 1.6;

export function kindle(ember: Ember): void {
  'use formula';
  ember.x = 40 * (random() - random());
  ember.life = mix(0.3, 1, random()) * LIFE_TICKS;
}

export function drift(ember: Ember, tick: number): void {
  'use formula';
  const heat = ember.life / LIFE_TICKS;
  const wind = sin(ember.y / 50 + tick / 40) / 50;
  ember.vx = 0.98 * ember.vx + wind + (random() - 0.5) / 4;
  ember.x += ember.vx;
  ember.y -= LIFT;
  ember.color = rgba(1, heat, heat * heat * 0.5);
  ember.life--;
  if (ember.life <= 0) kill(ember);
}
