import { kept, run } from '../game.js';

/** Looks guilty, but V8 removes the object once it has inlined the call. */
function offset(x: number) {
  return { x: x + 1, y: x + 2 };
}

function makeHit(id: number) {
  return { id, damage: 2, critical: false, team: 1 }; // makeHit makes: object
}

function collide() {
  let sum = 0;
  for (let i = 0; i < 5000; i++) sum = (sum + offset(i).y) & 1023;
  for (let i = 0; i < 800; i++) kept[i] = makeHit(sum + i);
}

run(() => {
  collide();
  collide();
}, 4000);
