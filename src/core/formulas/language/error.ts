import { suggestName } from '../../options.js';
import type { Place } from './syntax.js';

export const LINE_BREAK = /\r\n|[\n\r\u2028\u2029]/;

/** How much of a long line an error shows, on each side of the mistake. */
const CONTEXT_CHARACTERS = 60;

/** The line, and a caret under the mistake. */
function excerpt(text: string, { line, column }: Place): string {
  const whole = text.split(LINE_BREAK)[line - 1];
  const before = whole
    .slice(0, column - 1)
    .trimStart()
    .slice(-CONTEXT_CHARACTERS);
  const after = whole.slice(column - 1, column - 1 + CONTEXT_CHARACTERS);
  return `\n  ${before}${after}\n  ${before.replace(/[^\t]/g, ' ')}^`;
}

/** A mistake in a formula. For text, the message shows the line, with a caret under the mistake. */
export class FormulaError extends SyntaxError {
  override name = 'FormulaError';
  /** Of a function, from the folder in which it was built. */
  readonly file: string | undefined;
  /** From 1, in that file or in the text as it was given. */
  readonly line: number;
  /** From 1. */
  readonly column: number;

  /** @internal */
  constructor(owner: string, text: string, { at, message }: Mistake) {
    const { file, line, column } = at;
    super(
      file
        ? `${owner}, ${file}:${line}:${column}: ${message}`
        : `${owner}, line ${line}: ${message}${excerpt(text, at)}`,
    );
    this.file = file;
    this.line = line;
    this.column = column;
  }
}

/** What the compiler's stages throw. */
export class Mistake extends Error {
  constructor(
    readonly at: Place,
    message: string,
  ) {
    super(message);
  }
}

/** What other languages call the things that formulas have. */
const SYNONYMS: Record<string, string> = { lerp: 'mix', saturate: 'clamp', length: 'hypot', ln: 'log' };

export const didYouMean = (name: string, known: readonly string[]): string =>
  suggestName(known.includes(SYNONYMS[name]) ? SYNONYMS[name] : name, known);
