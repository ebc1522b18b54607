import { LINE_BREAK, Mistake } from './error.js';
import type { Place } from './syntax.js';

export interface Token {
  readonly kind: 'number' | 'name' | 'symbol' | 'end';
  readonly text: string;
  readonly at: Place;
  /** A line break comes before it, which can stand for a semicolon. */
  readonly startsLine: boolean;
}

/** Comments and space, then a number with whatever sticks to it, a name, and a symbol. */
const TOKEN =
  /(\s+|\/\/.*|\/\*[\s\S]*?\*\/)|(0[xX]\w*|(?:\d[\d_]*\.?|\.\d)(?:[eE][+-]\d|\w)*)|([\p{ID_Start}$_][\p{ID_Continue}$]*)|(\/\*|=>|[=!]==?|\+\+|--|&&|\|\||\?\?|\?\.(?!\d)|(?:>>>?|<<|\*\*|[-+*/%<>&|^])=?|[\s\S])/guy;

const KINDS = [undefined, 'number', 'name', 'symbol'] as const;

function refusalOf(symbol: string): string | undefined {
  if (symbol === '/*') return 'This comment is never closed.';
  if (symbol === '??' || symbol === '?.') return `Formulas have no "${symbol}". Test the row with if or ?:.`;
  return /^["'`]$/.test(symbol) ? 'Formulas have no strings.' : undefined;
}

export function tokenize(text: string): Token[] {
  const tokens: Token[] = [];
  let at: Place = { line: 1, column: 1 };
  let afterLast = at;
  for (const match of text.matchAll(TOKEN)) {
    const found = match[0];
    const kind = KINDS[match.indexOf(found, 1) - 1];
    const refusal = refusalOf(found);
    if (refusal) throw new Mistake(at, refusal);
    if (kind) tokens.push({ kind, text: found, at, startsLine: at.line > afterLast.line });
    const lines = found.split(LINE_BREAK);
    const breaks = lines.length - 1;
    at = { line: at.line + breaks, column: (breaks > 0 ? 1 : at.column) + lines[breaks].length };
    if (kind) afterLast = at;
  }
  tokens.push({ kind: 'end', text: '', at: afterLast, startsLine: true });
  return tokens;
}
