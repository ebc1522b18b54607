import { afterAll, describe, expect, test } from 'vitest';
import { BUILDS, compareWithAnswers, PAGES, useCorpus } from './corpus/score.js';

const profilePage = useCorpus();

describe.each(BUILDS)('%s', (build) => {
  const score = { functions: 0, lines: 0 };
  afterAll(() => {
    console.log(
      `Of ${PAGES.length} ${build} pages, ${score.functions} are right in function and ${score.lines} in line.`,
    );
  });

  test.each(PAGES)('%s', async (page) => {
    const profile = await profilePage(page, build);
    const { found, right } = compareWithAnswers(page, profile);
    for (const part of ['functions', 'lines']) score[part] += Number(String(found[part]) === String(right[part]));
    expect(found, JSON.stringify(profile.functions.slice(0, 3))).toEqual(right);
  });
});
