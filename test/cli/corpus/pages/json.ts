import { kept, run } from '../game.js';

const message = JSON.stringify({
  tick: 1,
  players: [
    { name: 'first', x: 1 },
    { name: 'second', x: 2 },
  ],
});

function receive(slot: number) {
  const text = message;
  kept[slot] = JSON.parse(text); // receive makes: object
}

run(() => {
  for (let i = 0; i < 200; i++) receive(i);
});
