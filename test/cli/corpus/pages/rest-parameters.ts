import { kept, run } from '../game.js';

// biome-ignore format: the answer has to stay on the line that allocates.
function emit(slot: number, ...details: number[]) { // emit makes: array
  kept[slot] = details;
}

run(() => {
  for (let i = 0; i < 700; i++) emit(i, 1, 2, 3);
});
