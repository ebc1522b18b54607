import { kept, run } from '../game.js';

let isDebugging = false;
addEventListener('keydown', () => {
  isDebugging = true;
});

function update(count: number) {
  if (count < 0) throw new RangeError(`${count} is no count`);
  for (let i = 0; i < count; i++) {
    if (isDebugging) {
      console.log([i, count], `updating ${i}`);
      continue;
    }
    kept[i] = { id: i, count, awake: true }; // update makes: object
  }
}

run(() => update(700));
