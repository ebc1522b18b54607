import { kept, run } from '../game.js';

function route(slot: number) {
  kept[slot] = [slot]; // route makes: array
}

run(() => {
  for (let slot = 0; slot < 1000; slot++) route(slot);
});
