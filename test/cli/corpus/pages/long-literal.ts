import { kept, run } from '../game.js';

// biome-ignore format: the answer has to stay on the line that allocates.
function snapshot(id: number) {
  const team = id & 1;
  kept[id] = { // snapshot makes: object
    id,
    team,
    score: id * 2,
    rank: team + 1,
  };
}

run(() => {
  for (let i = 0; i < 700; i++) snapshot(i);
});
