import { kept, run } from '../game.js';

let frames = 0;

function explode() {
  for (let i = 0; i < 20_000; i++) {
    kept[i & 1023] = { id: i, x: 0, y: 0, life: 30 }; // explode makes: object
  }
}

run(() => {
  if (frames++ % 10 === 0) explode();
});
