import { kept, run } from '../game.js';

const shots = Array.from({ length: 64 }, (_, id) => id);

/** The elements of an array of one have the size of a boxed number. */
function expire(slot: number) {
  kept[slot] = shots.splice(3, 1, slot); // expire makes: array
}

run(() => {
  for (let slot = 0; slot < 1000; slot++) expire(slot);
});
