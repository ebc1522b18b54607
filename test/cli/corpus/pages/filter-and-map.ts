import { kept, run } from '../game.js';

const units = Array.from({ length: 24 }, (_, id) => ({ id, alive: id % 2 === 0 }));
const isAlive = (unit) => unit.alive;
const idOf = (unit) => unit.id;

function livingIds() {
  const living = units.filter(isAlive); // livingIds makes: array
  return living.map(idOf); // livingIds makes: array
}

run(() => {
  for (let i = 0; i < 200; i++) kept[i] = livingIds();
});
