import type { SavedField } from '../arena/saveable.js';
import { hashOf } from '../numbers.js';
import { type Catalogue, UNNAMED_LIST } from './catalogue.js';

/** How to read a save: its parts, and the fields that each had. Saves share one for as long as those stay the same. */
export class Layout {
  readonly fields: readonly (readonly SavedField[])[];
  /** For each field, what ties its hash to its name. */
  readonly seeds: readonly (readonly number[])[];

  constructor(readonly catalogue: Catalogue) {
    const { parts } = catalogue;
    this.fields = parts.map(({ saveable }) => saveable.fields);
    this.seeds = parts.map(({ key, saveable }) => {
      // A list's number depends on how many others were made, even in ticks that were rolled back.
      const owner = key.startsWith(UNNAMED_LIST) ? UNNAMED_LIST : key;
      return saveable.fields.map(({ name }) => hashOf(`${owner}\n${name}`));
    });
  }

  /** How many words of a save come before its fields: its moment, and each stack's number of entries. */
  get headerWords(): number {
    return 1 + this.catalogue.stacks.length;
  }

  describes(catalogue: Catalogue): boolean {
    if (catalogue !== this.catalogue) return false;
    for (let index = 0; index < this.fields.length; index++) {
      if (catalogue.parts[index].saveable.fields !== this.fields[index]) return false;
    }
    return true;
  }
}
