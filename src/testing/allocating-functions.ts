import { type Runtime, Session } from 'node:inspector';
import { SourceMap } from 'node:module';
import { relative } from 'node:path';
import { fileURLToPath } from 'node:url';
import { ask } from './ask.js';
import { callRepeatedly } from './count-bytes.js';
import { intervalFor, sampleHeap, totalBytes } from './heap-samples.js';
import { type Charge, chargeInlined, chargesOf } from './inlining.js';

/** "file:line" of a function's start. Test runners compile the source, and inline a map back to it. */
function placeOf({ url, lineNumber, columnNumber }: Runtime.CallFrame, mapUrl = ''): string {
  const file = url.startsWith('file:') ? relative('', fileURLToPath(url)) : url.replace(`${process.cwd()}/`, '');
  if (mapUrl === '') return `${file}:${lineNumber + 1}`;
  const [, base64] = /^data:.*?;base64,(.*)/.exec(mapUrl) ?? [];
  if (!base64) return file;
  const entry = new SourceMap(JSON.parse(Buffer.from(base64, 'base64').toString())).findEntry(lineNumber, columnNumber);
  return 'originalLine' in entry ? `${file}:${entry.originalLine + 1}` : file;
}

/** The functions that allocate in a warm `body`, each with its place and its share of the heap bytes, largest first. */
export function findAllocatingFunctions(body: () => unknown, heapBytesPerCall: number): [string, number][] {
  const intervalBytes = intervalFor(heapBytesPerCall);
  const mapUrls = new Map<string, string | undefined>();
  // V8 may inline `body` itself into our loop.
  const nameOf = (frame: Runtime.CallFrame): string =>
    frame.functionName === callRepeatedly.name
      ? body.name || '(anonymous)'
      : `${frame.functionName || '(anonymous)'} (${placeOf(frame, mapUrls.get(frame.scriptId))})`;
  const describe = ({ frame, suspects }: Charge): string =>
    nameOf(frame) + (suspects ? `, or ${suspects.map(nameOf).join(' or ') || 'a function that it calls'}` : '');

  const session = new Session();
  session.connect();
  try {
    const sites = sampleHeap(session, body, intervalBytes);
    session.on('Debugger.scriptParsed', ({ params }) => mapUrls.set(params.scriptId, params.sourceMapURL));
    ask(session, 'Debugger.enable');
    ask(session, 'Debugger.setBreakpointsActive', { active: false });
    const objects = sites.filter(({ boxed }) => !boxed);
    // Boxing changes with how the code is compiled, so it cannot be followed inwards.
    const lines = [
      ...chargeInlined(session, body, intervalBytes, objects).map((it) => [describe(it), it.bytes] as const),
      ...chargesOf(sites.filter(({ boxed }) => boxed)).map(
        (it) => [`boxed numbers in ${describe({ ...it, suspects: [] })}`, it.bytes] as const,
      ),
    ];
    const shares = new Map<string, number>();
    for (const [text, bytes] of lines) shares.set(text, (shares.get(text) ?? 0) + bytes / totalBytes(sites));
    return [...shares].sort(([, a], [, b]) => b - a);
  } finally {
    // This also removes the breakpoints, and stops a sampler that an error left running.
    session.disconnect();
  }
}
