import { type FormulaSource, functionSources } from '../source.js';
import { CaptureBinder } from './binder.js';
import { type Description, describers } from './description.js';

function sourceOf(formula: object, { code, name }: Description): FormulaSource {
  const changed = new Set<string>();
  return {
    text: code,
    name,
    read(owner, spawns) {
      const binder = new CaptureBinder(owner, spawns, changed);
      const { tree, scope } = binder.bind(formula);
      const [row = '(row)', ...parameters] = tree.parameters.map((parameter) => parameter.name);
      return { tree: { row, parameters, body: tree.body }, uses: {}, scope, outside: binder.finish() };
    },
  };
}

/**
 * For the bundler plugin, which passes each formula and helper through this, and gets it back. It passes `undefined` for
 * one that nothing else can call, so that minifiers drop its code.
 */
export function _formula<Fn extends object>(written: Fn | undefined, describe: unknown): Fn {
  const fn = written ?? ((() => {}) as Fn);
  const description = describe as () => Description;
  describers.set(fn, description);
  functionSources.set(fn, () => sourceOf(fn, description()));
  return fn;
}
