import { test } from 'vitest';
import { expectCheckedWin } from './checked-game.js';
import { useDemo } from './site.js';

const open = useDemo();

test('a whole game in checked mode ends on the victory screen', () => expectCheckedWin(open, [0, 1, 2]));
