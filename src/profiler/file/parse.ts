import { formatBytes } from '../format.js';
import { FORMAT_VERSION, MAX_FILE_BYTES, RecordingFileError } from './format.js';
import { scanJson } from './json-limits.js';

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

function decode(bytes: Uint8Array): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    const cutInCharacter = bytes[0] === 0x7b && bytes[bytes.length - 1] >= 0x80;
    throw cutInCharacter ? truncated(CUT) : foreign('it is not UTF-8 text (unpack it, or save it as UTF-8)');
  }
}

function jsonTextOf(file: string | Uint8Array): string {
  if (typeof file !== 'string' && !ArrayBuffer.isView(file)) {
    throw new TypeError("readRecording() takes a file's text or a Uint8Array. For a File, pass await file.text().");
  }
  checkRecordingSize(file.length);
  // trim() also takes off a byte order mark.
  const text = (typeof file === 'string' ? file : decode(file)).trim();
  if (text === '') throw truncated('the file is empty');
  if (!/^[{[]/.test(text)) throw foreign('it is not JSON');
  return text;
}

function eventsOf(text: string): unknown[] {
  // With its proper ending, a file that is not closed lost a quote or a bracket on the way, and is malformed.
  if (!scanJson(text).closed && !/\}\s*\]\s*\}$/.test(text.slice(-100))) throw truncated(CUT);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw malformed(`it is not valid JSON (${(error as Error).message})`);
  }
  const events = Array.isArray(json) ? json : (json as { traceEvents?: unknown }).traceEvents;
  if (!Array.isArray(events)) throw foreign('it has no "traceEvents" list');
  return events;
}

/** The events of any trace-event file, with or without a framemem header. Throws as `readRecording` does. */
export const parseTrace = (file: string | Uint8Array): unknown[] => eventsOf(jsonTextOf(file));

/** A recording's events. Whatever can be refused without parsing all of it is refused first. */
export function parseEvents(file: string | Uint8Array): unknown[] {
  const text = jsonTextOf(file);
  const version = /"framememVersion"\s*:\s*"?(\d+)/.exec(text);
  if (version) checkVersion(Number(version[1]));
  const endsInBracket = text.endsWith(text[0] === '{' ? '}' : ']');
  if (!version && (endsInBracket || text.length > 1000)) throw foreign('it has no framemem header');
  return eventsOf(text);
}
