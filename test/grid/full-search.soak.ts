import { describe, test } from 'vitest';
import { LAYOUTS, playOnBothBackends } from './random-play.js';

describe.each([2, 3])('with %d axes', (axes) => {
  test.each(Object.keys(LAYOUTS))('a long run of random calls equals a full search: %s', (layout) => {
    playOnBothBackends(axes, layout, 100);
  });
});
