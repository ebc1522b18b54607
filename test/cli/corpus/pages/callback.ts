import { kept, run } from '../game.js';

const units = Array.from({ length: 800 }, (_, id) => ({ id, path: null }));
kept[0] = units;

function plan() {
  units.forEach((unit) => {
    unit.path = [unit.id, unit.id + 1, unit.id + 2]; // (anonymous in plan) makes: array
  });
}

run(() => plan());
