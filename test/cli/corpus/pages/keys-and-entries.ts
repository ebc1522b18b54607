import { kept, run } from '../game.js';

const stats = { hp: 1, mana: 2, speed: 3, luck: 4 };

function total() {
  let sum = 0;
  const pairs = Object.entries(stats); // total makes: array
  for (let i = 0; i < pairs.length; i++) sum += pairs[i][1];
  return sum;
}

run(() => {
  for (let i = 0; i < 200; i++) kept[i] = total();
});
