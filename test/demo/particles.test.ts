import { describe, expect, test } from 'vitest';
import { Game } from '../../demo/game/game.js';
import { STIR_RADIUS, STIRRED_COLOR } from '../../demo/game/particles/particles.js';
import { emptyField, MODES, run } from './play.js';

/** Each grain as an object, from either storage. */
function dustOf({ effects: { particles } }: Game) {
  const { dust } = particles;
  if (Array.isArray(dust)) return dust;
  return Array.from({ length: dust.count }, (_, row) =>
    Object.fromEntries(Object.entries(dust.columns).map(([name, column]) => [name, column[row]])),
  );
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length;

describe.each(MODES)('on %s storage', (storage) => {
  test('stress keeps exactly that many particles alive, up to a million', () => {
    const game = new Game({ storage });
    for (const [stress, ticks] of [
      [1, 400],
      [1_000_000, 2],
      [5000, 400],
      [0, 2],
    ]) {
      game.setStress(stress);
      run(game, ticks);
      expect(game.effects.particles.dustCount).toBe(stress);
    }
  });

  test('the ship lights the dust that is near it, and blows it away', () => {
    const { game, ship } = emptyField({ storage, stress: 20_000 });
    run(game, 10);
    const distanceOf = ({ x, y }) => Math.hypot(x - ship().x, y - ship().y);
    const lit = dustOf(game).filter(({ color }) => (color | 0) === STIRRED_COLOR);
    expect(lit.length).toBeGreaterThan(100);
    expect(Math.max(...lit.map(distanceOf))).toBeLessThan(STIR_RADIUS + 10);
    const outwards = lit.map((mote) => distanceOf({ x: mote.x + mote.vx, y: mote.y + mote.vy }) - distanceOf(mote));
    expect(mean(outwards)).toBeGreaterThan(0.3);
  });
});

test('the storages do the same work: as many sparks, and dust of the same shape, speed, life and colour', () => {
  const [pooled, heap] = MODES.map((storage) => {
    const game = new Game({ storage, stress: 20_000, autoplay: true });
    const sparks = Array.from({ length: 600 }, () => {
      game.tick();
      return game.effects.particles.sparkCount;
    });
    const measures = [
      ({ x, y }) => Math.hypot(x - 270, y - 330),
      ({ vx, vy }) => Math.hypot(vx, vy),
      ({ life }) => life,
      ...[0, 8, 16].map((shift) => (mote) => (mote.color >> shift) & 255),
    ];
    const dust = dustOf(game);
    return [mean(sparks), ...measures.map((measure) => mean(dust.map(measure)))];
  });
  for (const [index, value] of pooled.entries()) expect(heap[index] / value, `measure ${index}`).toBeCloseTo(1, 1);
});
