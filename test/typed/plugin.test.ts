import { originalPositionFor, TraceMap } from '@jridgewell/trace-mapping';
import { describe, expect, test } from 'vitest';
import { unplugin } from '../../src/plugin/plugin.js';
import { transform } from '../../src/plugin/transform.js';

const IMPORT = "import { compileKernel, compileSpawner as spawner } from 'framemem';";
const DIRECTIVE = "'use formula';";

/** The marker stands where the error must point. */
function expectRefusal(marked: string, advice: string) {
  const lines = marked.slice(0, marked.indexOf('▸')).split('\n');
  const place = `src/rules.ts:${lines.length}:${lines.at(-1).length + 1}: `;
  const build = () => transform(marked.replace('▸', ''), `${process.cwd()}/src/rules.ts`);
  expect(build).toThrow(place);
  expect(build).toThrow(advice);
}

describe('the build fails at the place, with what to write instead', () => {
  test.each([
    ['▸for (let i = 0; i < 3; i++) row.x++;', 'call a helper for each'],
    ['▸while (row.x > 0) row.x--;', 'for (const other of within('],
    ['▸for (const speed of speeds) row.x += speed;', 'for (const other of within('],
    ['▸switch (row.kind) {}', 'Use if and else'],
    ['▸outer: for (const a of within(grid, 0, 0, 1)) break outer;', 'put them in a helper'],
    ['▸try {} finally {}', 'around the call'],
    ['▸throw 1;', 'Call a function outside'],
    ['▸var a = 1;', 'Use let or const'],
    ['let ▸a: number;', 'a first value'],
    ['▸enum Local { A }', 'outside the formula'],
    ["play(▸'boom');", 'Pass a number'],
    ['const a = ▸[1, 2];', 'typed array outside'],
    ['const a = ▸{ x: 1 };', 'one local for each number'],
    ['row.x = ▸prey?.x;', 'row ? row.x : 0'],
    ['const a = ▸follow(t, row.h) ?? nearest(g, 0, 0);', 'use "||"'],
    ['▸row.x ||= 1;', 'if (!a) a = b'],
    ['row.x = ▸typeof row.y;', 'no "typeof"'],
    ['row.x = ▸1 in row;', 'no "in"'],
    ['if (▸row.x = 1) return;', 'write "==="'],
    ['row.x = ▸row.y++;', 'statements of their own'],
    ['if (▸--row.x < 0) kill(row);', 'statements of their own'],
    ['▸row.x > 1 && kill(row);', 'use if'],
    ['row.x = max(▸...speeds);', 'Write each argument'],
    ['if (prey === ▸undefined) return;', 'is null'],
    ['row.x = ▸Math.cbrt(8);', 'Choose from: abs'],
    ['row.x = ▸Math.atan2(1);', 'Math.atan2(y, x) cannot take 1 argument'],
    ['if (▸Number.isNaN(row.x)) return;', 'x !== x'],
    ['row.x = ▸row.y.toFixed(1);', 'Only a function with a name'],
    ['row.x = types[row.kind].▸speed;', 'Keep each property in a typed array'],
    ['▸score += 1;', 'totals[0] += 1'],
    ['▸state.score++;', 'cannot assign "state.score"'],
    ['▸totals[0] *= 2;', 'only with =, += or -='],
    ['const a = 1; ▸a = 2;', 'Use a let'],
    ['const ▸[a] = speeds;', 'const a = array[0]'],
    ['const { ▸...rest } = row;', 'Name each one'],
    ['const { ▸x = 1 } = row;', 'no default values'],
    ['for (const { hp } of within(grid, 0, 0, 1)) ▸hp -= 1;', 'would not change the row'],
    ['const f = (▸a = 1) => a;', 'no default values'],
    ['const f = ▸async () => 1;', 'Remove "async"'],
    ['function f() { return ▸this.x; }', 'only an arrow function has "this"'],
    ['function f() { return ▸arguments[0]; }', 'Name each parameter'],
    ['row.x = 1 +▸;', 'Unexpected token'],
  ])('%s', (statement, advice) => {
    expectRefusal(`${IMPORT}\ncompileKernel(pool, (row) => {\n  ${statement}\n});`, advice);
  });

  test.each([
    ['spawner(pool, ({ x }) => { ▸x = 1; });', 'Name the row, and assign its column'],
    ['compileKernel(pool, function (row) { row.x = ▸this.x; });', 'only an arrow function has "this"'],
    [`function f(a) { ${DIRECTIVE} return ▸f(a); }`, 'cannot call itself'],
    [`const g = function f(a) { ${DIRECTIVE} return ▸f(a); };`, 'cannot call itself'],
    [`class A { ▸f(a) { ${DIRECTIVE} } }`, 'Write it as an arrow function'],
    ['let k; k = compileKernel(pool, () => {}); k?.replace((row) => { ▸while (1); });', 'only loops'],
  ])('%s', (code, advice) => expectRefusal(`${IMPORT}\n${code}`, advice));
});

test.each([
  ['text', `${IMPORT} compileKernel(pool, ['dt'], 'x += dt');`],
  ["another library's function", "import { compileKernel } from 'gpu'; compileKernel(pool, () => { while (1); });"],
  ['a name that shadows the import', `${IMPORT} (compileKernel) => compileKernel(pool, () => { while (1); });`],
  ['the words in a string', `console.log(${DIRECTIVE.slice(0, -1)}); thing.replace(() => { while (1); });`],
])('a file with only %s is left as it is', (_, code) => {
  expect(transform(code, 'game.ts')).toBeUndefined();
});

test('only scripts that may have a formula are parsed', () => {
  const { id, code } = unplugin.raw(undefined, { framework: 'vite' }).transform.filter;
  const scripts = ['a.ts', 'a.tsx', 'a.mjs', 'a.ts?worker_file&type=module', 'index.html?html-proxy&index=0.js'];
  const others = ['a.css', 'a.json', 'a.ts?raw', 'a.ts?worker&url', 'a.ts.md'];
  expect([...scripts, ...others].filter((name) => id.test(name))).toEqual(scripts);
  const withFormula = [IMPORT, `function f(){${DIRECTIVE}}`, `() => { // Why.\r\n  "use formula"`];
  expect([...withFormula, "import { Pool } from 'framemem';"].filter((text) => code.test(text))).toEqual(withFormula);
});

test.each([
  ['game.tsx', 'const view = <p>{1 as number}</p>;'],
  ['game.js', 'const view = <p />;'],
  ['game.ts', '@sealed export class A { @field accessor a = <number>1; constructor(@inject() private b = 1) {} }'],
  [
    'game.ts',
    'type A = 1; const A = 1; namespace B { export const c = 1; } enum B {} function f(): void; function f() {}',
  ],
  [
    'game.ts',
    "import type { A } from './a.js'; import data from './a.json' with { type: 'json' }; declare const B: A;",
  ],
])('%s may have %s', (file, code) => {
  expect(transform(`${IMPORT}\n${code}\ncompileKernel(pool, (row) => row.x++);`, file).code).toContain('accesses');
});

test('code after a formula keeps its place in the source map, and the output needs no second pass', () => {
  const source = `#!/usr/bin/env node\r\n${IMPORT}\r\nfunction f(row) { ${DIRECTIVE} }\r\ncompileKernel(pool, (row) => f(row)); after();`;
  const { code, map } = transform(source, 'game.js');
  const lines = code.slice(0, code.indexOf('after')).split('\n');
  const place = originalPositionFor(new TraceMap(map.toString()), { line: lines.length, column: lines.at(-1).length });
  expect(place).toMatchObject({ line: 4, column: 38 });
  expect(code).toMatch(/^#!/);
  expect(transform(code, 'game.js')).toBeUndefined();
});

test.each([
  ['esbuild-loader', true],
  ['ts-loader', false],
])("before webpack's %s, whether lines keep their numbers without the source map is %s", async (loader, keepsLines) => {
  const source = `import * as memory from 'framemem';
    import { compileKernel, compileSpawner
      as spawner } from 'framemem';
    function f(row) { ${DIRECTIVE} }
    compileKernel(pool, (row) => f(row));
    spawner(pool, (row) => f(row));
    memory
      .compileKernel(pool, (row) => f(row));
    memory['compileKernel'](pool, (row) => f(row));`;
  const loaderContext = { loaders: [{ path: `/game/node_modules/${loader}/index.js` }] };
  const context = { getNativeBuildContext: () => ({ framework: 'webpack', loaderContext }) };
  const { handler } = unplugin.raw(undefined, { framework: 'webpack' }).transform;
  const { code } = await handler.call(context, source, 'game.ts');
  expect(code.split('\n').length === source.split('\n').length).toBe(keepsLines);
  expect(code).toMatch(
    /_compileKernel as compileKernel, _compileSpawner\s+as spawner.*\._compileKernel\(.*\['_compileKernel']/s,
  );
});

test('a long sum is not too deep', () => {
  const sum = new Array(1000).fill('row.y').join(' + ');
  expect(transform(`${IMPORT} compileKernel(pool, (row) => { row.x = ${sum}; });`, 'game.js').code).toContain('chain');
});
