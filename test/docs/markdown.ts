import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import GithubSlugger from 'github-slugger';
import { marked, type Token } from 'marked';
import { repoPath } from '../support/site.js';

export interface Block {
  /** The page and the block's number there, for test names. */
  name: string;
  /** What follows the opening fence. */
  info: string;
  code: string;
}

export const PAGES = [
  'README.md',
  ...readdirSync(repoPath('docs'))
    .filter((file) => file.endsWith('.md'))
    .map((file) => `docs/${file}`),
];

/** A file of the repository, with a Windows checkout's line ends undone. */
export const read = (path: string) => readFileSync(repoPath(path), 'utf8').replaceAll('\r\n', '\n');

function tokensOf(markdown: string) {
  const tokens: Token[] = [];
  marked.walkTokens(marked.lexer(markdown), (token) => void tokens.push(token));
  return tokens;
}

/** Every block that is marked as TypeScript or JavaScript in any spelling, so that none escapes the tests. */
export const blocksOf = (page: string, markdown = read(page)): Block[] =>
  tokensOf(markdown)
    .filter((token) => token.type === 'code' && /^([cm]?[jt]sx?|typescript|javascript)\b/i.test(token.lang ?? ''))
    .map(({ lang, text }, index) => ({ name: `${page}, block ${index + 1}`, info: lang, code: text }));

const STEP_MARK = '  // Add each step above this line.';

/** Turns each `ts step` block into the program so far: the first is a module, and the others go in at its mark. */
export function withStepsJoined(blocks: Block[]): Block[] {
  let program = '';
  return blocks.map((block) => {
    if (block.info !== 'ts step') return block;
    program = program ? program.replace(STEP_MARK, () => `${block.code}\n${STEP_MARK}`) : block.code;
    if (!program.includes(STEP_MARK)) throw new Error(`${block.name} needs the line "${STEP_MARK}".`);
    return { ...block, info: 'ts browser', code: program };
  });
}

/** A missing page fails its own test in pages.test.ts, and does not stop the others. */
export const allBlocks = () =>
  PAGES.filter((page) => existsSync(repoPath(page))).flatMap((page) => withStepsJoined(blocksOf(page)));

const unindent = (code: string) => `\n${code.replace(/^[ \t]+|[ \t]+$/gm, '')}\n`;

/** What is wrong with a block that is neither a whole module, a step of one, nor an excerpt of its file. */
export function blockProblem({ info, code }: Block) {
  if (['ts', 'ts browser', 'ts step'].includes(info)) return undefined;
  const path = /^ts from=(\S+)$/.exec(info)?.[1];
  if (!path) return `"${info}" must be "ts", "ts browser", "ts step" or "ts from=PATH"`;
  if (!existsSync(repoPath(path))) return `${path} does not exist`;
  return code.trim() && unindent(read(path)).includes(unindent(code)) ? undefined : `it is not an excerpt of ${path}`;
}

const attributes = (html: string, names: string) =>
  [...html.matchAll(new RegExp(`\\s(?:${names})="([^"]*)"`, 'g'))].map((match) => match[1]);

const plainText = (token: Token): string => (token.tokens ? token.tokens.map(plainText).join('') : (token.text ?? ''));

function anchorsOf(markdown: string) {
  const slugger = new GithubSlugger();
  return tokensOf(markdown).flatMap((token) => {
    if (token.type === 'html') return attributes(token.text, 'id|name');
    return token.type === 'heading' ? slugger.slug(plainText(token)) : [];
  });
}

/** The relative links and images that lead to no file, or to no heading in it. */
export function brokenLinks(page: string, markdown = read(page)) {
  const targets: string[] = tokensOf(markdown).flatMap((token) => {
    if (token.type === 'html') return attributes(token.text, 'href|src');
    return token.type === 'link' || token.type === 'image' ? token.href : [];
  });
  return targets.filter((target) => {
    if (/^[a-z]+:/.test(target)) return false;
    const [file, anchor] = target.split('#').map(decodeURIComponent);
    if (!file) return !anchorsOf(markdown).includes(anchor);
    const path = posix.join(posix.dirname(page), file);
    if (/^(\.\.|out|dist|node_modules)\//.test(path) || !existsSync(repoPath(path))) return true;
    return !!anchor && path.endsWith('.md') && !anchorsOf(read(path)).includes(anchor);
  });
}
