import { kept, run } from '../game.js';

function spawnSparks() {
  for (let i = 0; i < 600; i++) {
    kept[i] = { id: i, x: 1, y: 2, life: 3 }; // spawnSparks makes: object
  }
}

function frame() {
  spawnSparks();
}

run(frame);
