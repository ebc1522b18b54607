import { expect, test } from 'vitest';
import { compareWithAnswers, useCorpus } from './corpus/score.js';

const profilePage = useCorpus();

// corpus.soak.ts runs every page in both builds.
test.each([
  ['inlined-loop', 'plain'],
  ['three-lines', 'minified'],
  ['splice', 'minified'],
] as const)('%s, %s: the right function and the right lines', async (page, build) => {
  const { found, right } = compareWithAnswers(page, await profilePage(page, build));
  expect(found).toEqual(right);
});
