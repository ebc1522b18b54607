import { type FormulaSource, functionSources } from '../source.js';
import { CaptureBinder } from './binder.js';
import { codeOf, type Description, describers, treeOf } from './description.js';

function sourceOf(formula: object, description: Description): FormulaSource {
  const changed = new Set<string>();
  return {
    text: codeOf(description),
    name: description.name,
    read(owner, spawns) {
      const { parameters, body } = treeOf(description);
      const [row = '(row)', ...names] = parameters.map(({ name }) => name);
      const binder = new CaptureBinder(owner, spawns, names.length, changed);
      const { scope } = binder.bind(formula);
      return { tree: { row, parameters: names, body }, uses: {}, scope, outside: binder.finish() };
    },
  };
}

/** For the bundler plugin, which passes each formula and helper through this. Returns the function as it is. */
export function _formula<Fn extends object>(fn: Fn, describe: unknown): Fn {
  const description = describe as () => Description;
  describers.set(fn, description);
  functionSources.set(fn, () => sourceOf(fn, description()));
  return fn;
}
