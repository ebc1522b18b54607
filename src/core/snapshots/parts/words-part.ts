import type { Saveable, SavedArrays, SavedField } from '../../arena/saveable.js';
import type { SavedWords } from '../../arena/saved-words.js';
import { impossibleState } from '../errors.js';
import type { Reader } from '../reader.js';
import type { Writer } from '../writer.js';

const STATE = '(state)';
const FIELDS: readonly SavedField[] = [{ name: STATE, type: Int32Array }];

/** Saves a few words, such as the state of a random generator. */
export class WordsPart implements Saveable {
  readonly fields = FIELDS;

  constructor(readonly subject: SavedWords) {}

  save(writer: Writer): void {
    writer.copy(this.subject.words, this.subject.words.length);
  }

  restore(reader: Reader): void {
    reader.next();
    reader.copyTo(this.subject.words);
  }

  /** One that is newer than the bytes keeps its own seed. */
  adopt(saved: SavedArrays): SavedArrays {
    const { words, lifetime } = this.subject;
    if ((saved.get(STATE) ?? words).length !== words.length) throw impossibleState(lifetime.label);
    return new Map([[STATE, words], ...saved]);
  }
}
