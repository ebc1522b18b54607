import { Fields } from '../profiler/file/fields.js';
import { type AllocatingFunction, ORIGINS, type Profile } from './profile-data.js';

/** Reads one field of a JSON object, and throws if it has the wrong type. */
type Reader<Value> = (fields: Fields, key: string) => Value;
type Shape<Row> = { [Key in keyof Row]: Reader<Row[Key]> };

const text: Reader<string> = (fields, key) => fields.text(key);
const count: Reader<number> = (fields, key) => fields.count(key);
const amount: Reader<number> = (fields, key) => fields.amount(key);
/** NaN is written to a file as null, which reads as absent. */
const measure: Reader<number> = (fields, key) => fields.amount(key, Number.NaN);
// Earlier releases' recordings lack some texts and lists, which read as empty.
const optional: Reader<string> = (fields, key) => (fields.has(key) ? fields.text(key) : '');
const list: Reader<unknown[]> = (fields, key) => (fields.has(key) ? fields.list(key) : []);
const texts: Reader<string[]> = (fields, key) =>
  list(fields, key).map((it) => (typeof it === 'string' ? it : fields.refuse(key, 'a list of texts')));

const read = <Row>(shape: Shape<Row>, fields: Fields): Row =>
  Object.fromEntries(Object.entries<Reader<unknown>>(shape).map(([key, of]) => [key, of(fields, key)])) as Row;

function rows<Row>(shape: Shape<Row>): Reader<Row[]> {
  return (fields, key) =>
    list(fields, key).map((row, index) => read(shape, new Fields(row, `row ${index + 1} of the profile's ${key}`)));
}

const OWNER = { origin: (fields: Fields) => fields.oneOf('origin', ORIGINS), packageName: text };
const SOURCE = { ...OWNER, name: text, file: text, line: count, worker: optional };
const lines = rows({ file: text, line: count, code: text, makes: texts, measured: (fields, key) => fields.flag(key) });
const functions = rows<AllocatingFunction>({
  ...SOURCE,
  heapBytesPerFrame: amount,
  bufferBytesPerFrame: amount,
  boxedBytesPerFrame: (fields, key) => fields.amount(key, 0),
  allocationLine: count,
  code: text,
  // The first release kept only the likeliest line.
  lines(fields, key) {
    const only = { file: fields.text('file'), line: fields.count('allocationLine'), code: fields.text('code') };
    return fields.has(key) || only.line === 0 ? lines(fields, key) : [{ ...only, makes: [], measured: true }];
  },
  suspects: texts,
  calledFrom: text,
});

const PROFILE: Shape<Profile> = {
  url: text,
  browser: text,
  graphics: optional,
  recordedAt: optional,
  loop: optional,
  screenshots: texts,
  heapBytesPerFrame: measure,
  bufferBytesPerFrame: measure,
  retainedBytesPerSecond: measure,
  functions,
  callers: functions,
  owners: rows({ ...OWNER, bytesPerFrame: amount }),
  workers: rows({ name: text, bytesPerFrame: measure, pauses: measure, longestPauseMs: amount }),
  leaks: rows({ ...SOURCE, bytesPerSecond: amount }),
  delays: rows({ frame: count, title: text, callback: text, evidence: text, extraMs: amount }),
  work: rows({ title: text, callback: text, msPerFrame: amount }),
  pageErrors: texts,
  gaps: texts,
};

/** Reads the profile of a recording's file. Throws a `RecordingFileError` that names the field if it is not one. */
export const readProfile = (json: unknown): Profile => read(PROFILE, new Fields(json, 'the profile'));
