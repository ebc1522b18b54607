import { kept, run } from '../game.js';

let score = 0;

function label(slot: number) {
  score = (score + 7) % 100_000;
  const digits = score.toFixed(1); // label makes: string
  kept[slot] = `The score so far is ${digits}`; // label makes: string
}

run(() => {
  for (let i = 0; i < 400; i++) label(i);
});
