import { suggestName } from '../../options.js';

/** How much of a long line an error shows, on each side of the mistake. */
const CONTEXT_CHARACTERS = 60;

/** A mistake in a formula's text. The message shows the line, with a caret under the mistake. */
export class FormulaError extends SyntaxError {
  override name = 'FormulaError';
  /** From 1, in the text as it was given. */
  readonly line: number;
  /** From 1. */
  readonly column: number;

  /** @internal */
  constructor(owner: string, text: string, { at, message }: Mistake) {
    const linesBefore = text.slice(0, at).split(LINE_BREAK);
    const before = linesBefore[linesBefore.length - 1];
    const shown = before.trimStart().slice(-CONTEXT_CHARACTERS);
    const [after] = text.slice(at, at + CONTEXT_CHARACTERS).split(LINE_BREAK);
    const caret = `${shown.replace(/[^\t]/g, ' ')}^`;
    super(`${owner}, line ${linesBefore.length}: ${message}\n  ${shown}${after}\n  ${caret}`);
    this.line = linesBefore.length;
    this.column = before.length + 1;
  }
}

export const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

/** What the compiler's stages throw. `at` is an offset in the text. */
export class Mistake extends Error {
  constructor(
    readonly at: number,
    message: string,
  ) {
    super(message);
  }
}

/** What other languages call the things that formulas have. */
const SYNONYMS = new Map([
  ['lerp', 'mix'],
  ['saturate', 'clamp'],
  ['rand', 'random'],
  ['length', 'hypot'],
  ['ln', 'log'],
  ['rgb', 'rgba'],
]);

export function didYouMean(name: string, known: readonly string[]): string {
  const synonym = SYNONYMS.get(name) ?? name;
  return suggestName(known.includes(synonym) ? synonym : name, known);
}
