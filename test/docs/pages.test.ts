import { expect, test } from 'vitest';
import { blockProblem, blocksOf, brokenLinks, PAGES, withStepsJoined } from './markdown.js';

const fenced = (info: string, code: string) => `\`\`\`${info}\n${code}\n\`\`\`\n`;

test.each(PAGES)('%s: each code block is a whole module, or an excerpt of its file', (page) => {
  expect(
    blocksOf(page).flatMap((block) => (blockProblem(block) ? `${block.name}: ${blockProblem(block)}` : [])),
  ).toEqual([]);
});

test.each(PAGES)('%s: relative links and images resolve', (page) => {
  expect(brokenLinks(page)).toEqual([]);
});

test('control: a changed excerpt, a missing file and an untested kind of block are caught', () => {
  const from = 'ts from=test/docs/pages.test.ts';
  const lines = [
    "import { expect, test } from 'vitest';",
    "import { blockProblem, blocksOf, brokenLinks, PAGES, withStepsJoined } from './markdown.js';",
  ];
  const markdown = [
    fenced(from, `  ${lines.join('\n    ')}`),
    fenced(from, [lines[1], lines[0]].join('\n')),
    fenced(from, 'import { expect'),
    fenced('ts from=gone.ts', 'x'),
    `- In a list:\n\n${fenced('typescript', 'x').replace(/^/gm, '  ')}`,
    fenced('sh', 'x'),
  ];
  expect(blocksOf('page', markdown.join('\n')).map(blockProblem)).toEqual([
    undefined,
    expect.stringContaining('not an excerpt'),
    expect.stringContaining('not an excerpt'),
    expect.stringContaining('does not exist'),
    expect.stringContaining('must be'),
  ]);
});

test('steps add up in order, and a first step with no place for the others is refused', () => {
  const mark = '  // Add each step above this line.';
  const join = (...steps: string[]) =>
    withStepsJoined(blocksOf('page', steps.map((step) => fenced('ts step', step)).join('\n'))).map(({ code }) => code);
  expect(join(`a\n${mark}\nz`, 'b', 'c')).toEqual([`a\n${mark}\nz`, `a\nb\n${mark}\nz`, `a\nb\nc\n${mark}\nz`]);
  expect(() => join('a', 'b')).toThrow('needs the line');
});

test('control: broken links, images and anchors are caught', () => {
  const markdown = `# A \`b()\` c
[good](bitecs.md#entity-pools) [good](#a-b-c) [good](../LICENSE) [good](https://example.com) \`[code](no.md)\`
[bad](gone.md) ![bad](images/gone.png) [bad](bitecs.md#gone) [bad](#gone) <img src="gone.jpg">

| table |
|---|
| [bad](cell.md) |`;
  const broken = ['gone.md', 'images/gone.png', 'bitecs.md#gone', '#gone', 'gone.jpg', 'cell.md'];
  expect(brokenLinks('docs/page.md', markdown)).toEqual(broken);
});
