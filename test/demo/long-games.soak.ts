import { test } from 'vitest';
import { expectCheckedWin, expectKeysToPlay } from './long-games.js';
import { useDemo } from './site.js';

const open = useDemo();

test('a whole game in checked mode ends on the victory screen', () => expectCheckedWin(open, false));

test('real key presses score, change level, die and restart', () => expectKeysToPlay(open, Number.POSITIVE_INFINITY));
