import { expect, test } from 'vitest';
import { compareWithAnswers, useCorpus } from './corpus/score.js';

const profilePage = useCorpus(['minified']);

// corpus.soak.ts runs every page in both builds.
test('in a minified build, the right function and the right lines are blamed', async () => {
  const { found, right } = compareWithAnswers('three-lines', await profilePage('three-lines', 'minified'));
  expect(found).toEqual(right);
});
