import { describe, expect, test } from 'vitest';
import { readAddress } from '../../demo/page/address.js';
import { Clock, MAX_TICKS_PER_FRAME } from '../../demo/page/clock.js';

describe('the clock', () => {
  test.each([30, 60, 75, 144, 240])('gives 60 ticks a second at %i Hz, and moves the picture evenly', (hertz) => {
    const clock = new Clock();
    let ticks = clock.advance(5000);
    for (let frame = 1; frame <= 10 * hertz; frame++) {
      const shown = ticks + clock.offsetTicks;
      ticks += clock.advance(5000 + (1000 * frame) / hertz);
      expect(ticks + clock.offsetTicks - shown).toBeCloseTo(60 / hertz, 6);
    }
    expect(ticks).toBe(600);
  });

  test('catches up a bounded number of ticks after 120 s, and owes nothing afterwards', () => {
    const clock = new Clock();
    expect([0, 120_000, 120_017].map((ms) => clock.advance(ms))).toEqual([0, MAX_TICKS_PER_FRAME, 1]);
  });

  test('owes nothing for a pause, or for time that runs backwards', () => {
    const clock = new Clock();
    clock.advance(0);
    clock.skip(9000);
    expect([9017, 100, 117].map((ms) => clock.advance(ms))).toEqual([1, 0, 1]);
  });
});

describe('the address', () => {
  const DEFAULTS = { seed: undefined, stress: 10_000, storage: 'framemem', autoplay: false, checked: false };

  test('has defaults, and ignores what other sites add to a link', () => {
    expect(readAddress('?utm_source=x&fbclid=y&autoplay=0')).toEqual({ ...DEFAULTS, problems: [] });
  });

  test('reads every parameter', () => {
    expect(readAddress('?seed=0&stress=1e6&Storage=Heap&AUTOPLAY&checked=true')).toEqual({
      seed: 0,
      stress: 1_000_000,
      storage: 'heap',
      autoplay: true,
      checked: true,
      problems: [],
    });
  });

  test('uses the first of a repeated parameter, and names the other', () => {
    const problems = ['Ignored Seed=2 in the address. Give seed only once.'];
    expect(readAddress('?seed=1&Seed=2')).toEqual({ ...DEFAULTS, seed: 1, problems });
  });

  test.each([
    'stress=-1',
    'stress=1000001',
    'stress=1.5',
    'stress=',
    'seed=NaN',
    'seed=1e99',
    'storage=x',
    'checked=no',
    'stres=5000',
    'particles=5000',
    'heap',
  ])('refuses %s by name', (parameter) => {
    expect(readAddress(`?${parameter}`)).toEqual({ ...DEFAULTS, problems: [expect.stringContaining(parameter)] });
  });
});
