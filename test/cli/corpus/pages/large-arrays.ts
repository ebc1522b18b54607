import { kept, run } from '../game.js';

function makeGrid() {
  return new Array(4000); // makeGrid makes: array
}

run(() => {
  kept[0] = makeGrid();
  kept[1] = makeGrid();
});
