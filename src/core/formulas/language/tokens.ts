import { LINE_BREAK, Mistake } from './error.js';

export interface Token {
  readonly kind: 'number' | 'name' | 'symbol' | 'end';
  readonly text: string;
  readonly at: number;
  /** A line break comes before it, which can stand for a semicolon. */
  readonly startsLine: boolean;
}

/** Comments and space, then a number with whatever sticks to it, a name, and a symbol. */
const TOKEN =
  /(\s+|\/\/.*|\/\*[\s\S]*?\*\/)|(0[xX]\w*|(?:\d[\d_]*\.?|\.\d)(?:[eE][+-]\d|\w)*)|([\p{ID_Start}$_][\p{ID_Continue}$]*)|(\/\*|[=!]==?|>>>?|<<|\*\*|\+\+|--|&&|\|\||\?\?|[-+*/%<>]=|[\s\S])/uy;

const KINDS = [undefined, 'number', 'name', 'symbol'] as const;

const NO_BIT_OPERATORS = 'Formulas have no bit operators. Use floor(), % and rgba().';
const NO_TEXT = 'Formulas have no strings.';

const REFUSED = new Map([
  ['/*', 'This comment is never closed.'],
  ['**', 'Formulas have no "**". Multiply, or use exp() or sqrt().'],
  ['[', 'Formulas have no arrays. A column\'s name alone stands for its value in this row: "x", not "x[row]".'],
  ...['&', '|', '^', '~', '<<', '>>', '>>>'].map((symbol) => [symbol, NO_BIT_OPERATORS] as const),
  ...['"', "'", '`'].map((symbol) => [symbol, NO_TEXT] as const),
]);

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let startsLine = false;
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(text); match; match = TOKEN.exec(text)) {
    const found = match[0];
    const kind = KINDS[match.indexOf(found, 1) - 1];
    const refusal = REFUSED.get(found);
    if (refusal) throw new Mistake(match.index, refusal);
    if (kind) tokens.push({ kind, text: found, at: match.index, startsLine });
    startsLine = !kind && (startsLine || LINE_BREAK.test(found));
  }
  tokens.push({ kind: 'end', text: '', at: text.trimEnd().length, startsLine: true });
  return tokens;
}
