import type { Saveable, SavedArrays, SavedField } from '../../arena/saveable.js';
import type { SavedWords } from '../../arena/saved-words.js';
import { impossibleState } from '../errors.js';
import type { Reader } from '../reader.js';
import type { Writer } from '../writer.js';

/** The name of words that may be left behind, since they mean nothing without the formula that a game update removed. */
export const FORMULA_STATE = '(formula state)';

/** Saves a few words, such as the state of a random generator. */
export class WordsPart implements Saveable {
  readonly fields: readonly SavedField[];

  constructor(readonly subject: SavedWords) {
    this.fields = [{ name: subject.lifetime.partOf ? FORMULA_STATE : '(state)', type: Int32Array }];
  }

  save(writer: Writer): void {
    writer.copy(this.subject.words, this.subject.words.length);
  }

  restore(reader: Reader): void {
    reader.next();
    reader.copyTo(this.subject.words);
  }

  accepts(reader: Reader): boolean {
    return reader.next() === this.subject.words.length;
  }

  /** One that is newer than the bytes keeps its own seed. */
  adopt(saved: SavedArrays): SavedArrays {
    const { words, lifetime } = this.subject;
    const [{ name }] = this.fields;
    if ((saved.get(name) ?? words).length !== words.length) throw impossibleState(lifetime.label);
    return new Map([[name, words], ...saved]);
  }
}
