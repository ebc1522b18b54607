import { isIgnored, LEAST_UPPER_BOUND, originalPositionFor, sourceContentFor } from '@jridgewell/trace-mapping';
import { functionKey, type Position, type ScriptFunction, type Weighted } from '../measure/stacks.js';
import type { AllocatingFunction, SourceFunction } from '../profile-data.js';
import { declaredName, enclosingFunction, nameColumn, parametersColumn } from './function-name.js';
import { describeFile } from './owners.js';
import type { Script, Scripts } from './scripts.js';

const EVALUATED = '(evaluated code)';
const MAX_CODE_LENGTH = 160;
const MAX_NAME_LENGTH = 120;

interface Original {
  source: string;
  /** From 1. */
  line: number;
  column: number;
  name: string | null;
}

/** A source map counts from the start of its script, and V8 from the start of the file around it. */
const withinScript = ({ start }: Script, { line, column }: Position): Position => ({
  line: line - start.line,
  column: line === start.line ? column - start.column : column,
});

function original({ map }: Script, { line, column }: Position): Original | undefined {
  if (!map || line < 0 || column < 0) return undefined;
  const needle = { line: line + 1, column };
  const found = originalPositionFor(map, needle);
  const nearest = found.source ? found : originalPositionFor(map, { ...needle, bias: LEAST_UPPER_BOUND });
  return nearest.source ? (nearest as Original) : undefined;
}

/** A package's own map names its sources as if they were the game's, so the script's address counts too. */
function describeSource({ url, map }: Script, source: string): Omit<SourceFunction, 'name' | 'line'> {
  const it = describeFile(source, map && isIgnored(map, source));
  return it.origin === 'game' ? { ...describeFile(url), file: it.file } : it;
}

/** Turns places in the running scripts into places in their sources. */
export class Resolver {
  private readonly functions = new Map<string, SourceFunction>();
  private readonly lines = new Map<string, string[]>();

  static async load(scripts: Scripts, allocations: Weighted[]): Promise<Resolver> {
    const ids = new Set(allocations.flatMap(({ stack }) => stack.map(({ scriptId }) => scriptId)));
    return new Resolver(new Map(await Promise.all([...ids].map(async (id) => [id, await scripts.load(id)] as const))));
  }

  constructor(private readonly scripts: Map<string, Script | undefined>) {}

  /** Code from `eval` or `new Function` has no file to tell its owner by, so it belongs to whoever calls it. */
  sourcesOf({ stack, site }: Weighted): SourceFunction[] {
    const sources: SourceFunction[] = [];
    for (const it of stack) {
      const source = this.sourceOf(it);
      const { origin, packageName } = (source.file === EVALUATED && sources.at(-1)) || source;
      sources.push({ ...source, origin, packageName });
    }
    const pasted = site && stack.length > 0 && this.pastedInto(stack[stack.length - 1], site);
    return pasted ? [...sources, pasted] : sources;
  }

  private sourceOf(it: ScriptFunction): SourceFunction {
    const found = this.functions.get(functionKey(it)) ?? this.resolve(it);
    this.functions.set(functionKey(it), found);
    return found;
  }

  private resolve(it: ScriptFunction): SourceFunction {
    const builtName = it.name.slice(0, MAX_NAME_LENGTH) || '(anonymous)';
    const script = this.scripts.get(it.scriptId);
    if (!script) return { name: builtName, file: EVALUATED, line: it.line + 1, origin: 'game', packageName: '' };
    const { line, column } = withinScript(script, it);
    const text = script.lines[line] ?? '';
    const parameters = parametersColumn(text, column);
    const start = original(script, { line, column: parameters });
    if (!script.map || !start) return { name: builtName, line: it.line + 1, ...describeFile(script.url) };
    const name =
      declaredName(this.linesOf(script, start.source)[start.line - 1] ?? '', start.column) ??
      original(script, { line, column: nameColumn(text, parameters, builtName) })?.name ??
      builtName;
    return { name, line: start.line, ...describeSource(script, start.source) };
  }

  private linesOf({ map }: Script, source: string): string[] {
    const content = map && sourceContentFor(map, source);
    if (typeof content !== 'string') return [];
    const lines = this.lines.get(content) ?? content.split('\n');
    this.lines.set(content, lines);
    return lines;
  }

  /** The function that a site was written in, if a minifier has pasted its body into `it`. */
  private pastedInto(it: ScriptFunction, site: Position): SourceFunction | undefined {
    const script = this.scripts.get(it.scriptId);
    const place = script && original(script, withinScript(script, site));
    if (!script || !place) return undefined;
    const host = this.sourceOf(it);
    const source = describeSource(script, place.source);
    const isBelowHost = source.file === host.file && place.line >= host.line;
    const found = enclosingFunction(this.linesOf(script, place.source), place, isBelowHost ? host.line : 0);
    if (!found && isBelowHost) return undefined;
    return { ...source, ...(found ?? { name: `(inlined into ${host.name})`, line: place.line }) };
  }

  /** The original line of a site in `it`, and its text. */
  allocationIn(it: ScriptFunction, site?: Position): Pick<AllocatingFunction, 'allocationLine' | 'code'> {
    const script = this.scripts.get(it.scriptId);
    if (!script || !site) return { allocationLine: 0, code: '' };
    const position = withinScript(script, site);
    const mapped = original(script, position);
    const text = (mapped ? this.linesOf(script, mapped.source)[mapped.line - 1] : script.lines[position.line]) ?? '';
    // A minified line is shown from the site on.
    const from = text.trim().length > MAX_CODE_LENGTH ? (mapped ?? position).column : 0;
    return { allocationLine: mapped?.line ?? site.line + 1, code: text.slice(from).trim().slice(0, MAX_CODE_LENGTH) };
  }
}
