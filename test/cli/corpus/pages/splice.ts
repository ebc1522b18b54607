import { run } from '../game.js';

const queue = Array.from({ length: 300 }, (_, i) => i);

function rotate() {
  for (let i = 0; i < 600; i++) {
    const last = queue[299];
    queue.splice(0, 2, last, i); // rotate makes: array
  }
}

run(() => rotate());
