import { kept, run } from '../game.js';

const defaults = { hp: 3, team: 1, alive: true };
const byName = new Map();
let round = 0;

function register() {
  round++;
  for (let i = 0; i < 500; i++) {
    const unit = { ...defaults, id: i }; // register makes: object
    const name = `unit ${i} of ${round}`; // register makes: string
    byName.set(name, unit); // register makes: map entry
  }
  kept[0] = byName.size;
  byName.clear();
}

run(() => register());
