import { RecordingFileError } from './format.js';

/** Traces nest about ten deep. Far deeper JSON overflows the stack of whatever walks it. */
const MAX_DEPTH = 200;
/** Traces spend over 40 characters on each list or object. One of 2 characters still takes 56 bytes once parsed. */
const CHARACTERS_PER_CONTAINER = 20;
const FREE_CONTAINERS = 100_000;

const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\[]{}'].map((it) =>
  it.charCodeAt(0),
);

const unlikeATrace = (how: string): RecordingFileError =>
  new RecordingFileError('malformed', `The file is malformed: ${how}. Use an unedited copy, or record again.`);

/**
 * Throws a `RecordingFileError` for JSON that is nested too deeply or is mostly brackets, which could exhaust the stack
 * or the heap. Call it before `JSON.parse`. Returns whether the text closes every string, list and object.
 */
export function scanJson(text: string): { closed: boolean } {
  let depth = 0;
  let containers = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code === QUOTE) inString = !inString;
    else if (inString) index += code === BACKSLASH ? 1 : 0;
    else if (code === CLOSE_LIST || code === CLOSE_OBJECT) depth--;
    else if (code === OPEN_LIST || code === OPEN_OBJECT) {
      if (++depth > MAX_DEPTH) throw unlikeATrace(`its JSON is nested more than ${MAX_DEPTH} deep`);
      if (++containers > FREE_CONTAINERS + index / CHARACTERS_PER_CONTAINER) {
        throw unlikeATrace('its JSON holds far more lists and objects than a trace of its size could');
      }
    }
  }
  return { closed: !inString && depth <= 0 };
}
