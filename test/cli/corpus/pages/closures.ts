import { kept, run } from '../game.js';

function schedule(slot: number) {
  const due = slot + 60;
  kept[slot] = () => due + slot; // schedule makes: closure
}

run(() => {
  for (let i = 0; i < 600; i++) schedule(i);
});
