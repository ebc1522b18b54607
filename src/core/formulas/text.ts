import { parse } from './language/parse.js';
import type { FormulaSource, Reading } from './source.js';

/** A formula that is given as text. This is the only way to the parser. */
export const fromText = (parameters: readonly string[], text: string, uses: Reading['uses'] = {}): FormulaSource => ({
  text,
  read(owner) {
    if (!Array.isArray(parameters) || parameters.some((name) => typeof name !== 'string')) {
      throw new TypeError(`${owner} needs an array of parameter names before the text, such as ['dt'] or [].`);
    }
    if (typeof text !== 'string')
      throw new TypeError(`${owner} needs the formula as a string, such as 'x += vx * dt'.`);
    return { tree: { parameters: [...parameters], body: parse(text) }, uses };
  },
  withText: (other) => fromText(parameters, other, uses),
});
