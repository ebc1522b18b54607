import { didYouMean, Mistake } from './error.js';
import { type Expression, type Link, MAX_DEPTH, type Name, type Place, type Statement } from './syntax.js';
import { type Token, tokenize } from './tokens.js';

const MAX_CHARACTERS = 50_000;

/** From the loosest to the tightest, as in JavaScript. */
const PRECEDENCE = [
  ['||'],
  ['&&'],
  ['|'],
  ['^'],
  ['&'],
  ['==', '!=', '===', '!=='],
  ['<', '<=', '>', '>='],
  ['<<', '>>', '>>>'],
  ['+', '-'],
  ['*', '/', '%'],
];

/** An operator such as `+=`, and the operation in it. */
const UPDATE = /^(>>>?|<<|\*\*|[-+*/%&|^])=$/;
const STEPS = ['++', '--'];
/** What follows the first operand of a test. `==` is more likely meant as `=`. */
const TESTS = /^([<>]=?|&&|\|\||\?)$/;
const NUMBER = /^(0x[\da-f]+|0b[01]+|0o[0-7]+|((0|[1-9]\d*)(\.\d*)?|\.\d+)(e[+-]?\d+)?)$/i;
const SEPARATOR = /([\da-f])_(?=[\da-f])/gi;

const KEYWORDS = ['const', 'let', 'function', 'if', 'else', 'for', 'return', 'break', 'continue'];
const ONE_LOOP = 'for (const other of within(grid, x, y, distance))';
/** What to write in place of the keywords that formulas lack. */
const REPLACEMENTS = /* @__PURE__ */ new Map([
  ['while', ONE_LOOP],
  ['do', ONE_LOOP],
  ['var', 'let or const'],
  ['switch', 'if and else'],
]);

const describe = ({ kind, text }: Token): string => (kind === 'end' ? 'the end of the formula' : JSON.stringify(text));

class Parser {
  private position = 0;
  private depth = 0;

  constructor(private readonly tokens: Token[]) {}

  /** The statements up to `closer`, which is empty for the end of the text. */
  block(closer: string): Statement {
    const { at } = this.next;
    const body: Statement[] = [];
    while (!this.accept(closer)) {
      if (this.next.kind === 'end') throw this.expected(`"${closer}"`);
      const keyword = this.accept('const', 'let', 'function')?.text;
      if (keyword === 'function') body.push({ kind: keyword, ...this.name(), value: this.helper() });
      else if (keyword) body.push(...this.declarations(keyword as 'const' | 'let'));
      else body.push(this.statement());
    }
    return { kind: 'block', at, body };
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
    const replacement = REPLACEMENTS.get(next.text);
    if (replacement) return new Mistake(next.at, `Formulas have no "${next.text}". Use ${replacement}.`);
    if (STEPS.includes(next.text)) return new Mistake(next.at, '"++" and "--" must be statements of their own.');
    const hint = next.text === '=' && what === '")"' ? ' To compare, write "==".' : '';
    return new Mistake(next.at, `Expected ${what}, but found ${describe(next)}.${hint}`);
  }

  private nested<Result>(parse: () => Result): Result {
    if (++this.depth > MAX_DEPTH) throw new Mistake(this.next.at, `A formula can nest at most ${MAX_DEPTH} deep.`);
    const result = parse();
    this.depth--;
    return result;
  }

  private name(what = 'a name'): Name {
    const { kind, text, at } = this.next;
    if (kind !== 'name' || KEYWORDS.includes(text) || REPLACEMENTS.has(text)) throw this.expected(what);
    return { name: this.take().text, at };
  }

  /** Items with commas between them, up to a closing bracket. */
  private list<Item>(item: () => Item): Item[] {
    const items: Item[] = [];
    while (!this.accept(')')) {
      items.push(item());
      if (this.next.text !== ')' && !this.accept(',')) throw this.expected('"," or ")"');
    }
    return items;
  }

  private get isAtEnd(): boolean {
    return this.next.startsLine || this.next.text === ';' || this.next.text === '}';
  }

  private endStatement(): void {
    if (!this.isAtEnd) throw this.expected('";"');
    this.accept(';');
  }

  private declarations(kind: 'const' | 'let'): Statement[] {
    const declared: Statement[] = [];
    do {
      const { name, at } = this.name();
      if (!this.accept('=')) throw this.expected(`a first value, as in "${name} = 0"`);
      declared.push({ kind, name, at, value: this.expression() });
    } while (this.accept(','));
    this.endStatement();
    return declared;
  }

  private statement(): Statement {
    return this.nested(() => {
      const { at } = this.next;
      if (this.accept(';')) return { kind: 'block', at, body: [] };
      if (this.accept('{')) return this.block('}');
      if (this.accept('if')) return this.conditional(at);
      if (this.accept('for')) return this.loop(at);
      const kind = this.accept('return', 'break', 'continue')?.text as 'return' | 'break' | 'continue' | undefined;
      const value = kind === 'return' && !this.isAtEnd ? this.expression() : undefined;
      const statement = kind ? { kind, at, value } : this.action();
      this.endStatement();
      return statement;
    });
  }

  private conditional(at: Place): Statement {
    this.expect('(');
    const test = this.expression();
    this.expect(')');
    const ifTrue = this.statement();
    return { kind: 'if', at, test, ifTrue, ifFalse: this.accept('else') && this.statement() };
  }

  private loop(at: Place): Statement {
    const variable = this.accept('(') && this.accept('const', 'let') && this.name();
    if (!variable || !this.accept('of')) throw new Mistake(at, `A loop is written ${ONE_LOOP}.`);
    const search = this.expression();
    this.expect(')');
    return { kind: 'for', ...variable, search, body: this.statement() };
  }

  /** An assignment or a call. */
  private action(): Statement {
    const prefix = this.accept(...STEPS);
    const target = this.postfix('a statement');
    const { at } = target;
    const step = prefix ?? (target.kind === 'call' ? undefined : this.accept(...STEPS));
    if (step)
      return {
        kind: 'assign',
        at,
        targets: [target],
        operator: step.text[0],
        value: { kind: 'number', at, digits: '1' },
      };
    const operator = UPDATE.exec(this.next.text)?.[1];
    if (operator || this.next.text === '=') {
      const targets = [target];
      this.take();
      let value = this.expression();
      for (; !operator && this.accept('='); value = this.expression()) targets.push(value);
      return { kind: 'assign', at, targets, operator, value };
    }
    if (TESTS.test(this.next.text) && !this.next.startsLine)
      throw new Mistake(this.next.at, 'A statement must be an assignment or a call. To choose one, use if.');
    if (target.kind === 'call') return target;
    if (target.kind !== 'name' || this.next.kind !== 'name') throw this.expected('"=" or "+="');
    throw new Mistake(at, `"${target.name}" cannot start a statement. ${didYouMean(target.name, KEYWORDS)}`);
  }

  /** Whether a name or a list of names is next, and "=>" after it. */
  private get isAtArrow(): boolean {
    const { tokens } = this;
    let end = this.position;
    if (tokens[end].text === '(')
      do end++;
      while (tokens[end].kind === 'name' || tokens[end].text === ',');
    return tokens[end + 1]?.text === '=>';
  }

  /** A function, from its parameters on. */
  private helper(): Expression {
    const { at } = this.next;
    const parameters = this.accept('(') ? this.list(() => this.name()) : [this.name()];
    if (!this.accept('=>') && this.next.text !== '{') throw this.expected('"{"');
    const body = this.nested(
      (): Statement => (this.accept('{') ? this.block('}') : { kind: 'return', at, value: this.expression() }),
    );
    return { kind: 'function', at, parameters, body };
  }

  private expression(): Expression {
    return this.nested(() => {
      if (this.accept('function') || this.isAtArrow) return this.helper();
      const test = this.chain(0);
      const at = this.accept('?')?.at;
      if (!at) return test;
      const ifTrue = this.expression();
      this.expect(':');
      return { kind: 'choice', at, test, ifTrue, ifFalse: this.expression() };
    });
  }

  private chain(level: number): Expression {
    if (level === PRECEDENCE.length) return this.unary();
    const first = this.chain(level + 1);
    const { at } = this.next;
    const links: Link[] = [];
    while (PRECEDENCE[level].includes(this.next.text)) {
      links.push({ operator: this.take().text, operand: this.chain(level + 1) });
    }
    return links.length > 0 ? { kind: 'chain', at, first, links } : first;
  }

  private unary(isAfterSign = false): Expression {
    const sign = this.accept('-', '+', '!', '~');
    if (sign) return { kind: 'unary', at: sign.at, operator: sign.text, operand: this.nested(() => this.unary(true)) };
    const first = this.postfix('a value');
    const at = this.accept('**')?.at;
    if (!at) return first;
    if (isAfterSign) throw new Mistake(at, 'Write (-a) ** b or -(a ** b).');
    return { kind: 'chain', at, first, links: [{ operator: '**', operand: this.nested(() => this.unary()) }] };
  }

  /** Neither an element nor a column has parts of its own, so one suffix is enough. */
  private postfix(what: string): Expression {
    const object = this.primary(what);
    if (this.accept('.')) {
      const { name, at } = this.name();
      if (this.next.text !== '(') return { kind: 'member', object, name, at };
      throw new Mistake(at, `Text cannot call the method "${name}". Pass a function in the option "uses".`);
    }
    if (!this.accept('[')) return object;
    const index = this.expression();
    this.expect(']');
    return { kind: 'element', at: object.at, array: object, index };
  }

  private primary(what: string): Expression {
    if (this.next.kind === 'number') return this.number();
    if (this.accept('(')) {
      const inner = this.expression();
      this.expect(')');
      return inner;
    }
    const { name: first, at } = this.name(what);
    const name = first === 'Math' && this.accept('.') ? `Math.${this.name().name}` : first;
    return this.accept('(')
      ? { kind: 'call', at, name, operands: this.list(() => this.expression()) }
      : { kind: 'name', at, name };
  }

  private number(): Expression {
    const { text, at } = this.take();
    const digits = text.replace(SEPARATOR, '$1');
    if (!NUMBER.test(digits)) throw new Mistake(at, `"${text}" is not a number.`);
    return { kind: 'number', at, digits };
  }
}

/** Throws a `Mistake` unless the text is in the grammar. Names are left to the checker. */
export function parse(text: string): Statement {
  if (text.length > MAX_CHARACTERS) {
    const limit = `A formula can have at most ${MAX_CHARACTERS} characters, not ${text.length}.`;
    throw new Mistake({ line: 1, column: 1 }, limit);
  }
  return new Parser(tokenize(text)).block('');
}
