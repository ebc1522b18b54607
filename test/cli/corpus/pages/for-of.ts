import { kept, run } from '../game.js';

const ids = Array.from({ length: 1000 }, (_, id) => id);

/** Unoptimised, the loop makes results of the same size as its objects. */
function aim() {
  for (const id of ids) {
    kept[id] = { id, target: 0 }; // aim makes: object
  }
}

run(() => aim(), 4000);
