import { kept, run } from '../game.js';

function emit(count: number) {
  let total = 0;
  for (let i = 0; i < count; i++) {
    total += i;
    kept[i] = [i, total, i + 1]; // emit makes: array
  }
}

run(() => emit(500), 0);
