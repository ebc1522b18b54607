import { kept, run } from '../game.js';

const xs = new Float64Array(3000).fill(0.5);
const sprites = Array.from({ length: 3000 }, () => ({ x: null, y: 0.5 }));

function place() {
  for (let i = 0; i < 3000; i++) {
    xs[i] += 0.25 * Math.sqrt(i + 2);
    sprites[i].x = xs[i]; // place makes: boxed number
    sprites[i].y = xs[i] * 2;
  }
}

kept[0] = sprites;
run(() => place(), 4000);
