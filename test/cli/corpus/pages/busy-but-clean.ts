import { kept, run } from '../game.js';

const cells = new Int32Array(60_000);

function simulate() {
  for (let i = 1; i < cells.length; i++) cells[i] = (cells[i - 1] * 31 + i) & 1023;
}

function report() {
  for (let i = 0; i < 300; i++) kept[i] = { cell: cells[i], at: i }; // report makes: object
}

run(() => {
  simulate();
  report();
});
