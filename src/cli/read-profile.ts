import { Fields } from '../profiler/file/fields.js';
import {
  type AllocatingFunction,
  type AllocatingLine,
  ORIGINS,
  type Owner,
  type Profile,
  type SourceFunction,
} from './profile-data.js';

// The first release's recordings lack the fields that these helpers read as empty.
const listOf = (fields: Fields, key: string): unknown[] => (fields.has(key) ? fields.list(key) : []);
const textOf = (fields: Fields, key: string): string => (fields.has(key) ? fields.text(key) : '');

const rowsOf = (fields: Fields, key: string): Fields[] =>
  listOf(fields, key).map((row, index) => new Fields(row, `row ${index + 1} of the profile's ${key}`));

const textsOf = (fields: Fields, key: string): string[] =>
  listOf(fields, key).map((it) => (typeof it === 'string' ? it : fields.refuse(key, 'a list of texts')));

const readOwner = (fields: Fields): Owner => ({
  origin: fields.oneOf('origin', ORIGINS),
  packageName: fields.text('packageName'),
});

const readSource = (fields: Fields): SourceFunction & { worker: string } => ({
  ...readOwner(fields),
  name: fields.text('name'),
  file: fields.text('file'),
  line: fields.count('line'),
  worker: textOf(fields, 'worker'),
});

const readLine = (fields: Fields): AllocatingLine => ({
  file: fields.text('file'),
  line: fields.count('line'),
  code: fields.text('code'),
  makes: textsOf(fields, 'makes'),
  measured: fields.flag('measured'),
});

function readFunction(fields: Fields): AllocatingFunction {
  const source = readSource(fields);
  const [allocationLine, code] = [fields.count('allocationLine'), fields.text('code')];
  const only = { file: source.file, line: allocationLine, code, makes: [], measured: true };
  return {
    ...source,
    heapBytesPerFrame: fields.amount('heapBytesPerFrame'),
    bufferBytesPerFrame: fields.amount('bufferBytesPerFrame'),
    boxedBytesPerFrame: fields.amount('boxedBytesPerFrame', 0),
    lines: fields.has('lines') || allocationLine === 0 ? rowsOf(fields, 'lines').map(readLine) : [only],
    allocationLine,
    code,
    suspects: textsOf(fields, 'suspects'),
    calledFrom: fields.text('calledFrom'),
  };
}

/** Reads the profile of a recording's file. Throws a `RecordingFileError` that names the field if it is not one. */
export function readProfile(json: unknown): Profile {
  const fields = new Fields(json, 'the profile');
  return {
    url: fields.text('url'),
    browser: fields.text('browser'),
    graphics: fields.text('graphics'),
    recordedAt: fields.text('recordedAt'),
    loop: textOf(fields, 'loop'),
    screenshots: textsOf(fields, 'screenshots'),
    heapBytesPerFrame: fields.amount('heapBytesPerFrame'),
    // NaN is written to a file as null, which reads as absent.
    bufferBytesPerFrame: fields.amount('bufferBytesPerFrame', Number.NaN),
    retainedBytesPerSecond: fields.amount('retainedBytesPerSecond', Number.NaN),
    functions: rowsOf(fields, 'functions').map(readFunction),
    owners: rowsOf(fields, 'owners').map((row) => ({ ...readOwner(row), bytesPerFrame: row.amount('bytesPerFrame') })),
    workers: rowsOf(fields, 'workers').map((row) => ({
      name: row.text('name'),
      bytesPerFrame: row.amount('bytesPerFrame', Number.NaN),
      pauses: row.amount('pauses', Number.NaN),
      longestPauseMs: row.amount('longestPauseMs'),
    })),
    leaks: rowsOf(fields, 'leaks').map((row) => ({ ...readSource(row), bytesPerSecond: row.amount('bytesPerSecond') })),
    delays: rowsOf(fields, 'delays').map((row) => ({
      frame: row.count('frame'),
      title: row.text('title'),
      callback: row.text('callback'),
      evidence: row.text('evidence'),
      extraMs: row.amount('extraMs'),
    })),
    work: rowsOf(fields, 'work').map((row) => ({
      title: row.text('title'),
      callback: row.text('callback'),
      msPerFrame: row.amount('msPerFrame'),
    })),
    pageErrors: textsOf(fields, 'pageErrors'),
    gaps: textsOf(fields, 'gaps'),
  };
}
