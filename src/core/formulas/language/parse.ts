import { didYouMean, Mistake } from './error.js';
import type { Expression, Link, Statement } from './syntax.js';
import { type Token, tokenize } from './tokens.js';

export const MAX_CHARACTERS = 50_000;
/** Of brackets, blocks, `else if` and `?:`. It bounds the recursion of the parser and the checker. */
export const MAX_DEPTH = 200;

/** From the loosest to the tightest, as in JavaScript. */
const PRECEDENCE = [['||'], ['&&'], ['==', '!=', '===', '!=='], ['<', '<=', '>', '>='], ['+', '-'], ['*', '/', '%']];
const UPDATES = ['+=', '-=', '*=', '/=', '%=', '++', '--'];

const NUMBER = /^(0x[\da-f]+|0b[01]+|0o[0-7]+|((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?)$/i;
const SEPARATOR = /(?<digit>[\da-f])_(?=[\da-f])/gi;

const KEYWORDS = ['const', 'let', 'if', 'else'];
const NO_LOOPS = 'Formulas have no loops. The text is what happens to one row.';
const MISSING_KEYWORDS = new Map([
  ...['for', 'while', 'do'].map((word) => [word, NO_LOOPS] as const),
  ['var', 'Formulas have no "var". Use let or const.'],
  ['return', 'Formulas have no "return". Put the rest in an if.'],
  ['switch', 'Formulas have no "switch". Use if and else.'],
  ['function', 'Formulas cannot define functions.'],
]);

const describe = ({ kind, text }: Token): string => (kind === 'end' ? 'the end of the formula' : JSON.stringify(text));

class Parser {
  private position = 0;
  private depth = 0;

  constructor(private readonly tokens: Token[]) {}

  /** The statements up to `closer`, which is empty for the end of the text. */
  block(closer: string): Statement {
    const body: Statement[] = [];
    while (!this.accept(closer)) {
      if (this.next.kind === 'end') throw this.expected(`"${closer}"`);
      const isDeclaration = this.next.text === 'const' || this.next.text === 'let';
      body.push(...(isDeclaration ? this.declarations() : [this.statement()]));
    }
    return { kind: 'block', body };
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private take(): Token {
    return this.tokens[this.position++];
  }

  private accept(...texts: string[]): Token | undefined {
    return texts.includes(this.next.text) ? this.take() : undefined;
  }

  private expect(text: string): void {
    if (!this.accept(text)) throw this.expected(`"${text}"`);
  }

  private expected(what: string): Mistake {
    const { next } = this;
    const hint = next.text === '=' ? ' To compare, write "==".' : '';
    return new Mistake(
      next.at,
      MISSING_KEYWORDS.get(next.text) ?? `Expected ${what}, but found ${describe(next)}.${hint}`,
    );
  }

  private nested<Result>(parse: () => Result): Result {
    if (++this.depth > MAX_DEPTH) throw new Mistake(this.next.at, `A formula can nest at most ${MAX_DEPTH} deep.`);
    const result = parse();
    this.depth--;
    return result;
  }

  private name(what: string): Token {
    const { kind, text } = this.next;
    if (kind !== 'name' || KEYWORDS.includes(text) || MISSING_KEYWORDS.has(text)) throw this.expected(what);
    return this.take();
  }

  private endStatement(): void {
    if (!(this.accept(';') || this.next.startsLine || this.next.text === '}')) throw this.expected('";"');
  }

  private declarations(): Statement[] {
    const isConstant = this.take().text === 'const';
    const declared: Statement[] = [];
    do {
      const name = this.name('a name');
      if (!this.accept('=')) throw this.expected(`a first value, as in "${name.text} = 0"`);
      declared.push({ kind: 'declare', name, isConstant, value: this.expression() });
    } while (this.accept(','));
    this.endStatement();
    return declared;
  }

  private statement(): Statement {
    return this.nested(() => {
      if (this.accept(';')) return { kind: 'block', body: [] };
      if (this.accept('{')) return this.block('}');
      if (this.accept('if')) return this.conditional();
      const statement = this.action();
      this.endStatement();
      return statement;
    });
  }

  private conditional(): Statement {
    this.expect('(');
    const test = this.expression();
    this.expect(')');
    const ifTrue = this.statement();
    return { kind: 'if', test, ifTrue, ifFalse: this.accept('else') && this.statement() };
  }

  private action(): Statement {
    const prefix = this.accept('++', '--');
    const name = this.name('an assignment, if, kill() or a declaration in a block');
    const update = prefix ?? this.accept(...UPDATES);
    if (update) {
      const [operator, second] = update.text;
      const operand: Expression = second === '=' ? this.expression() : { kind: 'number', token: update, value: 1 };
      const first: Expression = { kind: 'name', token: name, name: name.text };
      return {
        kind: 'assign',
        names: [name],
        value: { kind: 'chain', token: update, first, links: [{ operator, operand }] },
      };
    }
    if (this.accept('=')) return this.assignment(name);
    if (name.text === 'kill') {
      this.expect('(');
      this.expect(')');
      return { kind: 'kill' };
    }
    if (this.next.text !== '(' && this.next.kind !== 'name') throw this.expected(`"=" or "+=" after "${name.text}"`);
    const nearest = didYouMean(name.text, [...KEYWORDS, 'kill']);
    throw new Mistake(name.at, `A statement is an assignment, a declaration, an if or kill(). ${nearest}`);
  }

  private assignment(name: Token): Statement {
    const names = [name];
    while (this.tokens[this.position + 1]?.text === '=') {
      names.push(this.name('a name'));
      this.take();
    }
    return { kind: 'assign', names, value: this.expression() };
  }

  private expression(): Expression {
    return this.nested(() => {
      const test = this.chain(0);
      const token = this.accept('?');
      if (!token) return test;
      const ifTrue = this.expression();
      this.expect(':');
      return { kind: 'choice', token, test, ifTrue, ifFalse: this.expression() };
    });
  }

  private chain(level: number): Expression {
    if (level === PRECEDENCE.length) return this.unary();
    const first = this.chain(level + 1);
    const token = this.next;
    const links: Link[] = [];
    while (PRECEDENCE[level].includes(this.next.text)) {
      links.push({ operator: this.take().text, operand: this.chain(level + 1) });
    }
    return links.length > 0 ? { kind: 'chain', token, first, links } : first;
  }

  private unary(): Expression {
    const token = this.accept('-', '+', '!');
    return token ? { kind: 'unary', token, operand: this.nested(() => this.unary()) } : this.primary();
  }

  private primary(): Expression {
    if (this.next.kind === 'number') return this.number();
    if (this.accept('(')) {
      const inner = this.expression();
      this.expect(')');
      return inner;
    }
    const token = this.name('a value');
    const name = token.text === 'Math' && this.accept('.') ? `Math.${this.name('a name').text}` : token.text;
    if (!this.accept('(')) return { kind: 'name', token, name };
    const operands: Expression[] = [];
    while (!this.accept(')')) {
      operands.push(this.expression());
      if (this.next.text !== ')' && !this.accept(',')) throw this.expected('"," or ")"');
    }
    return { kind: 'call', token, name, operands };
  }

  private number(): Expression {
    const token = this.take();
    const digits = token.text.replace(SEPARATOR, '$<digit>');
    if (!NUMBER.test(digits)) throw new Mistake(token.at, `"${token.text}" is not a number.`);
    return { kind: 'number', token, value: Number(digits) };
  }
}

/** Throws a `Mistake` unless the text is in the grammar. Names are left to the checker. */
export function parse(text: string): Statement {
  if (text.length > MAX_CHARACTERS) {
    throw new Mistake(MAX_CHARACTERS, `A formula can have at most ${MAX_CHARACTERS} characters, not ${text.length}.`);
  }
  return new Parser(tokenize(text)).block('');
}
