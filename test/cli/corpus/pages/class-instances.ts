import { kept, run } from '../game.js';

class Vector {
  x: number;
  y: number;

  constructor(x: number, y: number) {
    this.x = x;
    this.y = y;
  }

  plus(other: Vector) {
    return new Vector(this.x + other.x, this.y + other.y); // plus makes: object
  }
}

const [origin, step] = [new Vector(0, 0), new Vector(1, 2)];

function advance() {
  for (let i = 0; i < 1000; i++) kept[i] = origin.plus(step);
}

run(() => advance(), 4000);
