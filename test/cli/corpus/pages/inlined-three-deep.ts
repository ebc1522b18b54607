import { kept, run } from '../game.js';

function makeBullet(id: number) {
  return { id, x: 0, y: 0, speed: 4, life: 60 }; // makeBullet makes: object
}

function fire(id: number) {
  kept[id & 1023] = makeBullet(id);
}

function volley(first: number) {
  for (let i = 0; i < 400; i++) fire(first + i);
}

run(() => {
  volley(0);
  volley(400);
}, 4000);
