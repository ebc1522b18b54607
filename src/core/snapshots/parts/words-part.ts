import type { SavedWords } from '../../arena/saved-words.js';
import { impossibleState } from '../errors.js';
import type { Reader } from '../reader.js';
import type { Saveable, SavedArrays, SavedField } from '../saveable.js';
import type { Writer } from '../writer.js';

const FORMULA_STATE = '(formula state)';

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

  adopt(saved: SavedArrays): SavedArrays {
    const { words, lifetime } = this.subject;
    if (saved.get(this.fields[0].name)?.length !== words.length) throw impossibleState(lifetime.label);
    return saved;
  }
}
