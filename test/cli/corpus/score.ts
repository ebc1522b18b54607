// Profiles small pages whose guilty lines are known. Each such line ends in a comment: "NAME makes: WHAT",
// or "NAME calls: WHAT" for a call of a library that allocates.
import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { afterAll, beforeAll } from 'vitest';
import { type Chrome, launchChrome } from '../../../src/cli/browser/launch.js';
import { Tab } from '../../../src/cli/browser/tab.js';
import { measure } from '../../../src/cli/measure/measure.js';
import { type Profile, totalBytes } from '../../../src/cli/profile-data.js';
import { repoPath, type Site, serveSite } from '../../support/site.js';

/** A function with a smaller share of the bytes is neither blamed nor missed. */
const BLAMED_SHARE = 0.05;
const FOLDER = 'test/cli/corpus';
const SETTINGS = { seconds: 2, warmupSeconds: 0.5, judgesLeaks: false, libraries: [], player: { clicks: [] } };

export const PAGES = readdirSync(repoPath(`${FOLDER}/pages`)).map((file) => basename(file, '.ts'));
export const BUILDS = ['plain', 'minified'] as const;

function answersOf(page: string) {
  const read = (path: string) => readFileSync(repoPath(`${FOLDER}/${path}`), 'utf8');
  const own = `pages/${page}.ts`;
  return [own, ...(read(own).match(/libs\/\w+\.js/g) ?? [])].flatMap((path) =>
    read(path)
      .split('\n')
      .flatMap((text, index) => {
        const [, name, verb, what] = /\/\/ (.+) (makes|calls): (.+)$/.exec(text) ?? [];
        const makes = verb === 'calls' ? `call of ${what}()` : what;
        return name ? { name, place: `${basename(path)}:${index + 1}`, makes } : [];
      }),
  );
}

/** The blamed functions and lines beside the right ones, in forms that are equal if the profile is right. */
export function compareWithAnswers(page: string, profile: Profile) {
  const answers = answersOf(page);
  const blamed = [...profile.functions, ...profile.callers].filter(
    (it) => it.file && totalBytes(it) > BLAMED_SHARE * totalBytes(profile),
  );
  const lines = blamed.flatMap((it) =>
    it.lines.map(({ file, line, makes }) => {
      const place = `${basename(file)}:${line}`;
      const right = answers.find((answer) => answer.place === place && makes.includes(answer.makes));
      return `${place} ${right?.makes ?? makes}`;
    }),
  );
  return {
    found: { functions: blamed.map(({ name }) => name).sort(), lines: lines.sort() },
    right: {
      functions: [...new Set(answers.map(({ name }) => name))].sort(),
      lines: answers.map(({ place, makes }) => `${place} ${makes}`).sort(),
    },
  };
}

/** Builds the pages and starts one browser for the calling file's tests. Returns the call that profiles a page. */
export function useCorpus() {
  const sites: Record<string, Site> = {};
  let chrome: Chrome;
  beforeAll(async () => {
    for (const build of BUILDS) {
      sites[build] = await serveSite(FOLDER, { build: { minify: build === 'minified', sourcemap: true } });
    }
    chrome = await launchChrome(false);
  });
  afterAll(() => Promise.all([chrome.browser.close(), ...Object.values(sites).map((site) => site.close())]));

  return async (name: string, build: (typeof BUILDS)[number]) => {
    const page = await chrome.browser.newPage();
    try {
      await page.goto(`${sites[build].url}?${name}`);
      await page.waitForFunction('document.title === "Running"', null, { polling: 100, timeout: 0 });
      return (await measure(await Tab.attach(page, 30), SETTINGS, () => {})).profile as Profile;
    } finally {
      await page.close();
    }
  };
}
