import { kept, run } from '../game.js';
import { add } from '../libs/factory.js';

function spawn() {
  for (let i = 0; i < 700; i++) kept[i] = add.box(i); // spawn calls: box
}

run(() => spawn());
