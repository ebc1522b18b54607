import { kept, run } from '../game.js';

const makeCoin = (id: number) => ({ id, value: 1 }); // makeCoin makes: object

function makeEnemy(id: number) {
  return { id, hp: 5, x: 0, y: 0, state: 0, target: 0 }; // makeEnemy makes: object
}

function populate() {
  for (let i = 0; i < 500; i++) {
    kept[i] = makeCoin(i);
    kept[i + 500] = makeEnemy(i);
  }
}

run(() => populate(), 4000);
