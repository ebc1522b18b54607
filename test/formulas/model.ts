// What a formula means, with no code of the library's: a JavaScript parser reads the text, and the engine runs it with
// each result rounded to 32 bits.

import { parseAst } from 'vite';

const f = Math.fround;
const LARGE = 2 ** 24;
const clamp = (x, low, high) => Math.min(Math.max(x, low), high);
const byte = (channel) => clamp(f(f(channel * 255) + 0.5), 0, 255) | 0;

/** As the manual defines them. */
const FUNCTIONS = {
  ...Object.fromEntries(
    ['abs', 'min', 'max', 'floor', 'ceil', 'round', 'trunc', 'sign', 'sqrt'].map((name) => [name, Math[name]]),
  ),
  hypot: (a, b) => Math.sqrt(f(f(a * a) + f(b * b))),
  clamp,
  mix: (from, to, t) => from + f(f(to - from) * t),
  smoothstep(from, to, x) {
    const t = clamp(f(f(x - from) / f(to - from)), 0, 1);
    return f(t * t) * f(3 - f(2 * t));
  },
};

/** Set where a float loses bits that an integer would keep. whole-numbers.test.ts has the model for those results. */
let lostBits = false;

function operand(value) {
  lostBits ||= Math.abs(value) >= LARGE && f(value) !== Number(value);
  return f(value);
}

const OPERATORS = Object.fromEntries(
  '+ - * / % < <= > >= == != & | ^ << >> >>>'
    .split(' ')
    .map((symbol) => [symbol, new Function('a', 'b', `return a ${symbol} b`)]),
);

function operate(left, symbol, right) {
  if (typeof left === 'object' || typeof right === 'object') return (left?.id === right?.id) === (symbol === '==');
  if (/^[&|^]$|<<|>>/.test(symbol)) return OPERATORS[symbol](left, right);
  const [a, b] = [operand(left), operand(right)];
  const exact = OPERATORS[symbol](a, b);
  const size = { '+': Math.abs(a) + Math.abs(b), '-': Math.abs(a) + Math.abs(b), '*': Math.abs(exact) }[symbol];
  const isAbsorbed = symbol !== '*' && a !== 0 && b !== 0 && Math.abs(exact) === Math.max(Math.abs(a), Math.abs(b));
  lostBits ||= f(size) >= LARGE && Number.isFinite(exact) && (f(exact) !== exact || (isAbsorbed && size < 2 ** 54));
  return f(exact);
}

const isOutside = ({ type }) => type === 'MemberExpression';

function translate(text: string, columns: string[]): string {
  const all = (nodes, separator = ',') => nodes.map(print).join(separator);
  const operation = (left, symbol, right) => `operate(${left}, '${symbol}', ${right})`;
  const partsOf = ({ object, property, computed }) =>
    `${print(object)}, ${computed ? print(property) : `'${property.name}'`}`;
  const assignment = (target, symbol, value) =>
    isOutside(target)
      ? `world.write(${partsOf(target)}, '${symbol}', ${value})`
      : `${print(target)} = ${symbol ? operation(print(target), symbol, value) : value}`;
  const printers = {
    Program: ({ body }) => all(body, '\n'),
    BlockStatement: ({ body }) => `{${all(body, '\n')}}`,
    ExpressionStatement: ({ expression }) => `${print(expression)};`,
    IfStatement: ({ test, consequent, alternate }) =>
      `if (${print(test)}) {${print(consequent)}} else {${alternate ? print(alternate) : ''}}`,
    ForOfStatement: ({ left, right, body }) =>
      `for (const ${left.declarations[0].id.name} of ${print(right)}) {${print(body)}}`,
    BreakStatement: () => 'break;',
    ContinueStatement: () => 'continue;',
    ReturnStatement: ({ argument }) => `return ${argument ? print(argument) : ''};`,
    VariableDeclaration: ({ declarations }) =>
      `let ${declarations.map(({ id, init }) => `${id.name} = ${print(init)}`)};`,
    FunctionDeclaration: ({ id, params, body }) => `function ${id.name}(${all(params)}) ${print(body)}`,
    ArrowFunctionExpression: ({ params, body }) => `((${all(params)}) => ${print(body)})`,
    AssignmentExpression: ({ left, operator, right }) => assignment(left, operator.slice(0, -1), print(right)),
    UpdateExpression: ({ argument, operator }) => assignment(argument, operator[0], 1),
    BinaryExpression: ({ left, operator, right }) => operation(print(left), operator, print(right)),
    LogicalExpression: ({ left, operator, right }) => `(${print(left)} ${operator} ${print(right)})`,
    UnaryExpression: ({ operator, argument }) => `(${operator} ${print(argument)})`,
    ConditionalExpression: (node) => `(${print(node.test)} ? ${all([node.consequent, node.alternate], ' : ')})`,
    MemberExpression: (node) => `world.read(${partsOf(node)})`,
    CallExpression({ callee: { name }, arguments: operands }) {
      if (!(name in FUNCTIONS || name === 'rgba')) return `${name}(${all(operands)})`;
      const call = `${name}(${operands.map((each) => `operand(${print(each)})`)})`;
      return name === 'rgba' ? call : `f(${call})`;
    },
    Identifier: ({ name }) => (columns.includes(name) ? `columns.${name}[row]` : name),
    Literal: ({ raw }) => raw,
  };
  const print = (node) => printers[node.type](node);
  return print(parseAst(`function formula() {${text}\n}`).body[0].body);
}

/**
 * Gives a function that runs `text` on one row, and returns false if floats lost bits there. It takes the columns, the
 * row, and a value for each of `names`. Of those, `world` does the reads and writes of `a.b` and `a[b]`.
 */
export function inJavaScript(text: string, columns: string[], names: string[] = []) {
  const rgba = (...channels) => channels.reduce((sum, channel, index) => sum + byte(channel) * 256 ** index, 0);
  const scope = { ...FUNCTIONS, f, operand, operate, rgba, PI: Math.PI };
  const run = new Function(...Object.keys(scope), 'columns', 'row', ...names, translate(text, columns));
  return (...values) => {
    lostBits = false;
    run(...Object.values(scope), ...values);
    return !lostBits;
  };
}
