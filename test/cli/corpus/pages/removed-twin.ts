import { kept, run } from '../game.js';

/** Makes objects of the same size as the guilty function's, but V8 removes them. */
function offset(x: number) {
  return { dx: x + 1, dy: x + 2 };
}

function waypoint(x: number) {
  return { x, y: x + 1 }; // waypoint makes: object
}

function steer() {
  let sum = 0;
  for (let i = 0; i < 6000; i++) sum = (sum + offset(i).dy) & 1023;
  for (let i = 0; i < 1000; i++) kept[i] = waypoint(sum + i);
}

run(() => {
  steer();
  steer();
}, 4000);
