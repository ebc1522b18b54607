// Seeded random formulas that reach beyond their row, in the world of worlds.ts.

/** What the text at some point may name and do. */
interface Context {
  depth: number;
  /** Rows that are not null here, by their table. */
  rows: [name: string, table: string][];
  locals: string[];
  inLoop?: boolean;
  /** What a `return` must give. */
  returns?: boolean;
  helpers: string[];
}

const NUMBER_COLUMNS = ['x', 'y', 'w', 'hp', 'kind'];
const READ_ARRAYS = ['inArena', 'onHeap', 'doubles', 'huge', 'ownXs', 'counts', 'unsignedWords', 'empty'];
const WRITTEN_ARRAYS = ['counts', 'sums', 'onHeap', 'doubles', 'ownXs', 'empty'];

export function randomRule(random: () => number, axes: number): string {
  let serial = 0;
  const pick = (items) => items[Math.floor(random() * items.length)];
  const word = (text: string) => pick(text.split(' '));
  const oneOf = (...makers) => pick(makers.filter(Boolean))();
  const deeper = (context: Context, more = {}) => ({ ...context, depth: context.depth + 1, ...more });
  const withRow = (context: Context, name: string, table: string, more = {}) =>
    deeper(context, { rows: [...context.rows, [name, table]], ...more });

  function value(context: Context, depth = 0): string {
    const inner = () => value(context, depth + 1);
    const column = () => `${pick(context.rows)[0]}.${pick(NUMBER_COLUMNS)}`;
    const leaf = () =>
      pick([...NUMBER_COLUMNS, ...context.locals, 'p', 'SIZE', 'onHeap.length', '0', '1', '2.5', '-3']);
    if (depth > 2) return oneOf(leaf, context.rows.length > 0 && column);
    return oneOf(
      leaf,
      context.rows.length > 0 && column,
      context.rows.length > 0 && column,
      () => `(${inner()} ${word('+ - + - * / % < > == & && ||')} ${inner()})`,
      () => `${pick(READ_ARRAYS)}[${inner()}]`,
      () => `${word('min max')}(${inner()}, ${inner()})`,
      context.helpers.length > 0 && (() => `${pick(context.helpers)}(${inner()})`),
    );
  }

  const test = (context: Context) =>
    oneOf(
      () => `${value(context, 1)} ${word('< > !=')} ${value(context, 1)}`,
      () => `kind ${word('== != <')} ${word('0 1 2')}`,
      context.rows.length > 1 && (() => `${pick(context.rows)[0]} ${word('== !=')} ${pick(context.rows)[0]}`),
      context.rows.length > 0 && (() => `handle(${pick(context.rows)[0]}) ${word('== !=')} ${word('friend foe')}`),
    );

  /** A grid, its table, and a point. */
  function place(context: Context) {
    const [grid, table] = pick([
      ['crowd', 'own'],
      ['crowd', 'own'],
      ['targets', 'foes'],
    ]);
    const from = random() < 0.3 && context.rows.length > 0 ? `${pick(context.rows)[0]}.` : '';
    const point = (shift = '') => ['x', 'y', 'w'].slice(0, axes).map((axis) => from + axis + shift);
    return { grid, table, point };
  }

  /** An expression for a row that may be null, and its table. */
  function maybeRow(context: Context): [string, string] {
    const { grid, table, point } = place(context);
    const accept = `(o) => ${test(withRow({ ...context, helpers: [] }, 'o', table))}`;
    const from = context.rows.length > 0 && random() < 0.5 ? `${pick(context.rows)[0]}.` : '';
    return pick([
      [`follow(own, ${from}friend)`, 'own'],
      [`follow(foes, ${from}foe)`, 'foes'],
      ['follow(foes, boss)', 'foes'],
      [`(follow(foes, foe) ${word('|| &&')} follow(foes, boss))`, 'foes'],
      [`nearest(${grid}, ${point()}${pick(['', ', 6', `, 9, ${accept}`, `, Infinity, ${accept}`])})`, table],
    ]);
  }

  function loop(context: Context, body: (inner: Context, name: string) => string): [string, string] {
    const { grid, table, point } = place(context);
    const name = `r${serial++}`;
    const search =
      random() < 0.7
        ? `within(${grid}, ${point()}, ${word('4 4 7 kind*3 0 -1 Infinity')})`
        : `along(${grid}, ${point()}, ${point(word('+9 -14 +0'))}, ${word('0.5 2 kind')})`;
    return [
      `for (const ${name} of ${search}) {\n${body(withRow(context, name, table, { inLoop: true }), name)}\n}`,
      table,
    ];
  }

  function statement(context: Context): string {
    const { depth, rows, locals, inLoop, returns } = context;
    const name = `v${serial++}`;
    const exit = () => (returns ? `return ${value(context)};` : 'return;');
    const assign = () => `${pick([...locals, ...locals, ...NUMBER_COLUMNS])} ${word('= += += -=')} ${value(context)};`;
    const loops = () => loop(context, block)[0];
    const compound = depth < 3 && [
      () => `if (${test(context)}) {\n${block(deeper(context))}\n} else ${statement(deeper(context))}`,
      loops,
      loops,
      () => {
        const [row, table] = maybeRow(context);
        const inner = withRow(context, name, table);
        return oneOf(
          () => `{ const ${name} = ${row}; if (${name} && ${test(inner)}) {\n${block(inner)}\n} }`,
          () => `{ const ${name} = ${row}; if (${name} == null) ${inLoop ? 'continue;' : exit()}\n${block(inner)} }`,
          () => `{ const ${name} = ${row}; w = ${name} ? ${name}.hp : -1; }`,
        );
      },
      () => {
        const [search, table] = loop(context, (_, row) => `if (!${name} || ${row}.hp < ${name}.hp) ${name} = ${row};`);
        return `{ let ${name} = null; ${search}\nif (${name}) {\n${block(withRow(context, name, table))}\n} }`;
      },
      () =>
        `{ let ${name} = ${word('0 0 1.5 false hp')};\n${block(deeper(context, { locals: [...locals, name] }))}\nw += ${name}; }`,
    ];
    return oneOf(
      assign,
      assign,
      () => `${pick(WRITTEN_ARRAYS)}[${value(context, 1)}] ${word('+= -=')} ${value(context)};`,
      () => `sums[${value(context, 1)}] = ${value(context)};`,
      () => `note(${serial}, handle(), ${value(context)});`,
      () => `if (${test(context)}) ${oneOf(exit, () => 'kill();', inLoop && (() => word('break; continue;')))}`,
      rows.length > 0 && (() => `${pick(rows)[0]}.${pick(NUMBER_COLUMNS)} ${word('+= -=')} ${value(context)};`),
      rows.length > 0 && (() => `{ ${pick(rows)[0]}.friend = handle(); ${pick(rows)[0]}.kind = 2; }`),
      rows.length > 0 && (() => `if (${test(context)}) kill(${pick(rows)[0]});`),
      ...(compound || []),
    );
  }

  const block = (context: Context) =>
    Array.from({ length: 1 + Math.floor(3 * random()) }, () => statement(context)).join('\n');

  const top: Context = { depth: 0, rows: [], locals: ['a'], helpers: [] };
  const inHelper = deeper(top, { depth: 2, locals: ['a', 'n'], returns: true });
  const helper = `function helper(n) {\n${block(inHelper)}\nreturn ${value(inHelper)};\n}`;
  const hasHelper = random() < 0.25;
  return `let a = 0;\n${block({ ...top, helpers: hasHelper ? ['helper'] : [] })}\ny += a;\n${hasHelper ? helper : ''}`;
}
