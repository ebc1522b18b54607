import { kept, run } from '../game.js';
import { boundsOf } from '../libs/engine.js';

function pick() {
  for (let i = 0; i < 700; i++) kept[i] = boundsOf(i); // pick calls: boundsOf
}

run(() => pick());
