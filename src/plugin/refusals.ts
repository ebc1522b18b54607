// What to write in place of the syntax that formulas lack.

import type { Node } from '@babel/types';

export const ONE_LOOP = 'for (const other of within(grid, x, y, distance))';

const NO_LOOP = `The only loops are over a grid: ${ONE_LOOP}. To repeat a few steps, call a helper for each.`;
const NO_STRINGS = 'Formulas have no strings. Pass a number to a function outside, which can look the string up.';
const NO_OPTIONAL = 'Formulas have no "?.". Test the row first, as in "row ? row.x : 0".';
const NO_OBJECTS = 'Formulas cannot make objects. Use one local for each number.';
const DECLARE_OUTSIDE = 'Declare this outside the formula.';

const BY_TYPE: Partial<Record<Node['type'], string>> = {
  ForStatement: NO_LOOP,
  ForInStatement: NO_LOOP,
  WhileStatement: NO_LOOP,
  DoWhileStatement: NO_LOOP,
  SwitchStatement: 'Formulas have no "switch". Use if and else.',
  LabeledStatement: 'Formulas have no labels. To leave two loops, put them in a helper and return.',
  TryStatement: 'Formulas have no "try". Put it around the call of the kernel.',
  ThrowStatement: 'Formulas have no "throw". Call a function outside that throws.',
  DebuggerStatement: 'A formula never runs as JavaScript. To see its values, call console.log() with numbers.',
  ClassDeclaration: DECLARE_OUTSIDE,
  TSEnumDeclaration: DECLARE_OUTSIDE,
  StringLiteral: NO_STRINGS,
  TemplateLiteral: NO_STRINGS,
  BigIntLiteral: 'Formulas have no BigInt. Use a number.',
  ArrayExpression: 'Formulas cannot make arrays. Make a typed array outside, and index it here.',
  ObjectExpression: NO_OBJECTS,
  NewExpression: NO_OBJECTS,
  OptionalMemberExpression: NO_OPTIONAL,
  OptionalCallExpression: 'Formulas have no "?.()". Call a function outside that makes the test.',
  AssignmentExpression: 'An assignment must be a statement of its own. To compare, write "===".',
  UpdateExpression: '"++" and "--" must be statements of their own.',
  SequenceExpression: 'Write these as statements of their own.',
  SpreadElement: 'Formulas have no "...". Write each argument.',
  RestElement: 'Formulas have no "...". Name each one.',
  AssignmentPattern: 'Formulas have no default values. Always pass or read this one.',
  ArrayPattern: 'Formulas cannot unpack arrays. Write "const a = array[0]".',
  ObjectPattern: 'This cannot be unpacked here. Write one statement for each name.',
  Super: 'Formulas have no "super". Put what you need in a const outside.',
};

const BY_OPERATOR: Record<string, string> = {
  '??': 'Formulas have no "??". For rows, use "||". Outside its bounds, an array reads 0.',
  '??=': 'Formulas have no "??=". Write "if (!a) a = b".',
  '||=': 'Formulas have no "||=". Write "if (!a) a = b".',
  '&&=': 'Formulas have no "&&=". Write "if (a) a = b".',
};

export const refusalOf = ({ type }: Node): string =>
  BY_TYPE[type] ?? 'Formulas do not have this syntax. Work it out outside, and use the result here.';

export const refusalOfOperator = (operator: string): string =>
  BY_OPERATOR[operator] ?? `Formulas have no "${operator}". Work it out outside, and use the result here.`;
