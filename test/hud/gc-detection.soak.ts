import { it } from 'vitest';
import { useGamePage } from './game-page.js';
import { expectCollectionsFlagged } from './traced-frames.js';

const open = useGamePage();

it.each([
  [100_000, '', 400],
  [1_000_000, 'gameFirst', 240],
  [5_000_000, '', 150],
  [5_000_000, 'calls&gameFirst', 150],
])('flags the frames that collect at %i bytes per frame (%s)', async (bytes, query, frames) =>
  expectCollectionsFlagged(await open(`garbage=${bytes}&${query}`), frames),
);
