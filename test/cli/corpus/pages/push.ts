import { kept, run } from '../game.js';

const visible = [];

function cull() {
  visible.length = 0;
  for (let i = 0; i < 5000; i++) {
    if (i % 3 !== 0) visible.push(i); // cull makes: larger array
  }
  kept[0] = visible;
}

run(() => cull());
