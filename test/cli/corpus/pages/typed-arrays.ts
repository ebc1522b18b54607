import { kept, run } from '../game.js';

function buildMesh(quads: number) {
  const floats = quads * 8;
  return new Float32Array(floats); // buildMesh makes: typed array
}

run(() => {
  for (let i = 0; i < 4; i++) kept[i] = buildMesh(500);
});
