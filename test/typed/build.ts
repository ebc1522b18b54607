import { _formula } from 'framemem';
import * as formulas from 'framemem/formulas';
import { transform } from '../../src/plugin/transform.js';

/** A function that starts with the directive, through the plugin. It can name all of `framemem/formulas`, and `outside` as consts. */
export function compileFunction(source: string, outside = {}, declarations = '') {
  const names = { ...formulas, ...outside };
  const { code } = transform(
    `const { ${Object.keys(names)} } = names;${declarations}\nexport default ${source}`,
    'rule.js',
  );
  const body = code.replace(/^import .*?;/, '').replace('export default', 'return');
  return new Function('_formula', 'names', `'use strict';${body}`)(_formula, names);
}
