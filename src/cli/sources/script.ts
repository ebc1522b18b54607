import {
  AnyMap,
  decodedMappings,
  isIgnored,
  LEAST_UPPER_BOUND,
  originalPositionFor,
  sourceContentFor,
  type TraceMap,
} from '@jridgewell/trace-mapping';
import type { SourceFunction } from '../profile-data.js';
import type { Position, ScriptFunction } from '../stacks.js';
import type { OutlinedFunction } from './outline.js';
import type { Owners } from './owners.js';
import { SourceText } from './source-text.js';

const MAX_NAME_LENGTH = 120;

/** A place in an original source, or in the script itself if it has no map. */
export interface Place extends Omit<SourceFunction, 'name'> {
  /** The name that the source map has there. */
  name?: string;
  /** Missing if the map does not hold the source. */
  source?: { text: SourceText; offset: number };
}

/** Throws if the JSON is not a usable source map. */
export function readSourceMap(json: unknown, url: string): TraceMap {
  const { mappings, sections } = Object(json);
  if (typeof mappings !== 'string' && !sections) throw new Error('it has no mappings');
  const map = new AnyMap(json as ConstructorParameters<typeof AnyMap>[0], url);
  decodedMappings(map);
  return map;
}

function nameOf({ name, parent }: OutlinedFunction): string {
  let named = parent;
  while (named && !named.name) named = named.parent;
  return (name || (named ? `(anonymous in ${named.name})` : '(anonymous)')).slice(0, MAX_NAME_LENGTH);
}

/** A script as the browser runs it, and the way from its places to those of its sources. */
export class Script {
  readonly text: SourceText;
  map?: TraceMap;
  private readonly originals = new Map<string, SourceText>();

  /** `start` is where it begins in its file, which for an inline script is the page. */
  constructor(
    private readonly url: string,
    code: string,
    private readonly owners: Owners,
    private readonly start: Position = { line: 0, column: 0 },
  ) {
    this.text = new SourceText(code, '');
  }

  /** V8 counts from the start of the file around a script, and a source map from the start of the script. */
  private within({ line, column }: Position): Position {
    const { start } = this;
    return { line: line - start.line, column: line === start.line ? column - start.column : column };
  }

  offsetOf(position: Position): number {
    return this.text.offsetOf(this.within(position));
  }

  /** Undefined for the script's top level, and in code that could not be parsed. */
  outlineOf(it: ScriptFunction): OutlinedFunction | undefined {
    return isTopLevel(it) ? undefined : this.text.outline.functionAt(this.offsetOf(it));
  }

  /** Where a function calls one of this name, which a minifier may have changed. */
  callsOf(it: ScriptFunction, name: string): number[] {
    const calls = this.outlineOf(it)?.calls ?? [];
    return calls.flatMap((call) => (call.name === name || this.placeAt(call.at).name === name ? call.at : []));
  }

  placeAt(offset: number): Place {
    const position = this.text.positionOf(offset);
    const line = position.line + this.start.line + 1;
    return this.original(position) ?? { ...this.owners.describe(this.url), line, source: { text: this.text, offset } };
  }

  /** The function as it was written. A minifier moves functions and drops their names, so the source is asked first. */
  sourceOf(it: ScriptFunction): SourceFunction {
    const built = this.outlineOf(it);
    const written = built && this.writtenAround(built.bodyAt);
    if (written) return written;
    const place = this.original(this.within(it)) ?? { ...this.owners.describe(this.url), line: it.line + 1 };
    const { file, line, origin, packageName } = place;
    const mapped = built?.nameAt === undefined ? undefined : this.placeAt(built.nameAt).name;
    const name = mapped ?? (it.name || (isTopLevel(it) ? '(top level)' : '(anonymous)'));
    return { name: name.slice(0, MAX_NAME_LENGTH), file, line, origin, packageName };
  }

  /** The function of the original source in which the code at an offset was written. */
  writtenAround(offset: number): SourceFunction | undefined {
    const { source, line, file, origin, packageName } = this.placeAt(offset);
    const found = source?.text.outline.functionAround(source.offset);
    if (!source || !found) return undefined;
    const linesAbove = source.text.positionOf(source.offset).line - source.text.positionOf(found.start).line;
    return { name: nameOf(found), file, line: line - linesAbove, origin, packageName };
  }

  private original({ line, column }: Position): Place | undefined {
    const { map } = this;
    if (!map || line < 0 || column < 0) return undefined;
    const needle = { line: line + 1, column };
    const before = originalPositionFor(map, needle);
    const found = before.source ? before : originalPositionFor(map, { ...needle, bias: LEAST_UPPER_BOUND });
    if (found.source === null) return undefined;
    const own = this.owners.describe(found.source, isIgnored(map, found.source));
    const content = sourceContentFor(map, found.source);
    const text = this.originals.get(found.source) ?? (typeof content === 'string' && new SourceText(content, own.file));
    if (text) this.originals.set(found.source, text);
    return {
      // A package's own map names its sources as if they were the game's, so the script's address counts too.
      ...(own.origin === 'game' ? this.owners.describe(this.url) : own),
      file: own.file,
      line: found.line,
      name: found.name ?? undefined,
      source: text ? { text, offset: text.offsetOf({ line: found.line - 1, column: found.column }) } : undefined,
    };
  }
}

const isTopLevel = ({ name, line, column }: ScriptFunction): boolean => name === '' && line === 0 && column === 0;
