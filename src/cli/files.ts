import { access, constants, mkdir, open, readFile, rename, rm, stat, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { parseTrace } from '../profiler/file/parse.js';
import {
  checkRecordingSize,
  formatBytes,
  MAX_FILE_BYTES,
  type Recording,
  RecordingFileError,
  readRecording,
  recordingChunks,
} from '../profiler/index.js';
import { CommandError } from './errors.js';
import { analyse, type Findings } from './findings/findings.js';
import { recordingOfSavedTrace } from './trace/saved-trace.js';

const RECORDING_FILE = 'recording.json';
const PREVIOUS_RECORDING_FILE = 'recording.previous.json';
export const REPORT_FILE = 'report.html';
export const PROFILE_FILES = [RECORDING_FILE, PREVIOUS_RECORDING_FILE, REPORT_FILE];
export const COMPARISON_FILE = 'comparison.html';
/** The two reports that a comparison links to. */
export const COMPARED_FILES = ['report-before.html', 'report-after.html'];

/** Every file that the command writes has one of these near its start. */
const OUR_MARK = /"framememVersion"|<meta name="generator" content="framemem">/;
const MARK_WITHIN_BYTES = 1024;

const isMissing = (error: unknown): boolean => (error as NodeJS.ErrnoException).code === 'ENOENT';

async function unpacked(path: string): Promise<Buffer> {
  const bytes = await readFile(path);
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  return promisify(gunzip)(bytes, { maxOutputLength: MAX_FILE_BYTES, chunkSize: 1 << 20 }).catch((error) => {
    throw error.code === 'ERR_BUFFER_TOO_LARGE'
      ? new RecordingFileError('oversized', `It unpacks to over ${formatBytes(MAX_FILE_BYTES)}. Record for less long.`)
      : new RecordingFileError('malformed', `Its gzip data is damaged (${error.message}). Copy or download it again.`);
  });
}

const recordingIn = (bytes: Buffer): Recording =>
  bytes.includes('"framememVersion"') ? readRecording(bytes) : recordingOfSavedTrace(parseTrace(bytes));

/** Reads a recording or a trace from DevTools, gzipped or not, or the recording in a folder that `profile` wrote. */
export async function loadFindings(fileOrFolder: string): Promise<Findings> {
  let path = fileOrFolder;
  try {
    if ((await stat(path)).isDirectory()) path = join(path, RECORDING_FILE);
    checkRecordingSize((await stat(path)).size);
    return analyse(recordingIn(await unpacked(path)), fileOrFolder);
  } catch (error) {
    if (error instanceof RecordingFileError) throw new CommandError(`${path}: ${error.message}`);
    if (!(error as NodeJS.ErrnoException).code) throw error;
    const cause = isMissing(error) ? 'does not exist' : `cannot be read (${(error as Error).message})`;
    throw new CommandError(`${path} ${cause}. Give a file from the HUD, from "framemem profile" or from DevTools.`);
  }
}

async function mayReplace(path: string): Promise<boolean> {
  try {
    const file = await open(path);
    const { buffer } = await file.read(Buffer.alloc(MARK_WITHIN_BYTES)).finally(() => file.close());
    return OUR_MARK.test(buffer.toString());
  } catch (error) {
    return isMissing(error);
  }
}

const cannotWrite = (folder: string, error: unknown): CommandError =>
  new CommandError(`Cannot write to ${folder} (${(error as Error).message}). Choose another folder with --out.`);

/** Makes the folder, and refuses it if writing `names` there would replace something that is not the command's. */
export async function claimFolder(folder: string, names: string[]): Promise<void> {
  try {
    await mkdir(folder, { recursive: true });
    await access(folder, constants.W_OK);
  } catch (error) {
    throw cannotWrite(folder, error);
  }
  for (const path of names.map((name) => join(folder, name))) {
    if (await mayReplace(path)) continue;
    throw new CommandError(`${path} exists, and framemem did not write it. Move it, or choose another --out.`);
  }
}

/** Writes a whole file or none, and returns its path. With `keepAs`, the file that it replaces takes that name. */
export async function writeOutput(
  folder: string,
  name: string,
  content: string | Iterable<string>,
  keepAs?: string,
): Promise<string> {
  const path = join(folder, name);
  const draft = `${path}.${process.pid}.tmp`;
  try {
    await writeFile(draft, content);
    if (keepAs) await rename(path, join(folder, keepAs)).catch((error) => isMissing(error) || Promise.reject(error));
    await rename(draft, path);
    return path;
  } catch (error) {
    await rm(draft, { force: true });
    throw cannotWrite(folder, error);
  }
}

/** Writes a recording, and analyses what was written, so that a later `report` says exactly the same. */
export async function saveRecording(
  folder: string,
  recording: Recording,
): Promise<{ findings: Findings; path: string }> {
  const path = await writeOutput(folder, RECORDING_FILE, recordingChunks(recording), PREVIOUS_RECORDING_FILE);
  return { findings: await loadFindings(folder), path };
}
