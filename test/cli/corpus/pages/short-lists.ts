import { kept, run } from '../game.js';

function neighbours(slot: number) {
  const found = []; // neighbours makes: array
  kept[slot] = found;
  if (slot >= 0) found.push(slot); // neighbours makes: larger array
}

run(() => {
  for (let slot = 0; slot < 400; slot++) neighbours(slot);
});
