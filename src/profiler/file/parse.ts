import { formatBytes } from '../format.js';
import { FORMAT_VERSION, MAX_FILE_BYTES, RecordingFileError } from './format.js';

const MAKE_ONE = 'Use a file that the HUD downloaded or that "framemem profile" wrote.';
const CUT = 'it ends in the middle of its JSON';

export const foreign = (what: string): RecordingFileError =>
  new RecordingFileError('foreign', `The file is not a framemem recording: ${what}. ${MAKE_ONE}`);

export const truncated = (how: string): RecordingFileError =>
  new RecordingFileError('truncated', `The recording is truncated: ${how}. Copy or download it again.`);

export const malformed = (how: string): RecordingFileError =>
  new RecordingFileError('malformed', `The recording is malformed: ${how}. Use an unedited copy, or record again.`);

/** Throws a `RecordingFileError` if a file of this size is too large to read. Call it before loading the file. */
export function checkRecordingSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new RecordingFileError(
    'oversized',
    `The file is oversized: it has ${formatBytes(bytes)}, and the limit is ${formatBytes(MAX_FILE_BYTES)}. ` +
      'Use the file as it was first saved, without indentation, or make a shorter recording.',
  );
}

export function checkVersion(version: number): void {
  if (version <= FORMAT_VERSION) return;
  throw new RecordingFileError(
    'newer',
    `The recording is in format ${version}, which is newer than this release's ${FORMAT_VERSION}. Update framemem.`,
  );
}

/** Whether the text stops inside a string, an object or an array. Engines word their own errors differently. */
function endsEarly(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === '\\' ? 1 : 0;
    else if (character === '{' || character === '[') depth++;
    else if (character === '}' || character === ']') depth--;
  }
  // With its proper ending, the file lost a quote or a bracket on the way, and is malformed.
  return (inString || depth > 0) && !/\}\s*\]\s*\}$/.test(text.slice(-100));
}

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const cutInCharacter = bytes[0] === 0x7b && bytes[bytes.length - 1] >= 0x80;
    throw cutInCharacter ? truncated(CUT) : foreign('it is not UTF-8 text (unpack it, or save it as UTF-8)');
  }
}

/** The file's events. Whatever can be refused without parsing all of it is refused first. */
export function parseEvents(file: string | Uint8Array): unknown[] {
  if (typeof file !== 'string' && !ArrayBuffer.isView(file)) {
    throw new TypeError("readRecording() takes a file's text or a Uint8Array. For a File, pass await file.text().");
  }
  checkRecordingSize(file.length);
  // trim() also takes off a byte order mark.
  const text = (typeof file === 'string' ? file : decode(file)).trim();
  if (text === '') throw truncated('the file is empty');
  if (!/^[{[]/.test(text)) throw foreign('it is not JSON');
  const version = /"framememVersion"\s*:\s*"?(\d+)/.exec(text);
  if (version) checkVersion(Number(version[1]));
  const closed = text.endsWith(text[0] === '{' ? '}' : ']');
  if (!version && (closed || text.length > 1000)) throw foreign('it has no framemem header');
  if (!closed && endsEarly(text)) throw truncated(CUT);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw endsEarly(text) ? truncated(CUT) : malformed(`it is not valid JSON (${(error as Error).message})`);
  }
  const events = Array.isArray(json) ? json : (json as { traceEvents?: unknown }).traceEvents;
  if (!Array.isArray(events)) throw foreign('it has no "traceEvents" list');
  return events;
}
