import { kept, run } from '../game.js';

const { cos, PI, random, sin, sqrt } = Math;
const heights = new Float64Array(4000);

/** Like the demo's: too long to be inlined, and run too seldom beside `drift` for sampling to slow its lines. */
class Mote {
  constructor(id: number) {
    const along = sqrt(random()); // Mote makes: boxed number
    const stray = 2 * random() - 1; // Mote makes: boxed number
    const heading = id * PI - 7 * sqrt(along) + 0.9 * stray * stray * stray + 0.2 * stray;
    const dx = 300 * along * cos(heading) + 9 * cos(3 * heading) * sin(5 * along) + 4 * sin(7 * stray);
    const dy = 300 * along * sin(heading) + 9 * sin(3 * heading) * cos(5 * along) + 4 * cos(7 * stray);
    this.x = 320 + dx + 16 * (random() - 0.5); // Mote makes: boxed number
    this.y = 240 + dy + 16 * (random() - 0.5); // Mote makes: boxed number
    const red = 255 * (0.2 + 1.3 * (along - 0.55) * (along - 0.55)) + 8 * sin(dx) * cos(dy);
    const green = 255 * (0.75 - 0.5 * along) + 8 * cos(dx) * sin(dy);
    this.color = (green << 8) | red;
    this.life = (24 + 128 * along) | 0;
  }
}

function drift() {
  for (let i = 0; i < 4000; i++) heights[i] = 0.5 * heights[i] + 0.25 * sqrt(i);
  for (let i = 0; i < 40; i++) kept[i] = new Mote(i); // drift makes: object
}

run(() => drift(), 4000);
