import type { TraceMap } from '@jridgewell/trace-mapping';
import type { Tab } from '../browser/tab.js';
import type { Thread } from '../browser/thread.js';
import { firstLine } from '../errors.js';
import type { SourceFunction } from '../profile-data.js';
import { functionKey, type ScriptFunction } from '../stacks.js';
import type { Owners } from './owners.js';
import { readSourceMap, Script } from './script.js';

interface Parsed {
  url: string;
  sourceMapURL?: string;
  startLine: number;
  startColumn: number;
}

const EVALUATED = '(evaluated code)';
const MINIFIED_LINE_LENGTH = 1000;
const FETCH_TIMEOUT_SHARE = 0.5;

/** Runs in the page. */
async function fetchText(url: string, timeoutMs: number): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.text();
}

/** One thread's scripts and their source maps. */
export class Scripts {
  /** About source maps that were missing or unusable. */
  readonly notices: string[] = [];
  private readonly parsed = new Map<string, Parsed>();
  private readonly idsByHash = new Map<string, string>();
  private readonly loaded = new Map<string, Script>();
  private readonly sources = new Map<string, SourceFunction>();

  /** Turns the debugger on, which slows the thread. It never pauses. */
  static async watch(tab: Tab, thread: Thread, owners: Owners): Promise<Scripts> {
    const scripts = new Scripts(tab, thread, owners);
    thread.channel.on('Debugger.scriptParsed', (script) => {
      scripts.parsed.set(script.scriptId, script);
      if (script.url) scripts.idsByHash.set(script.hash, script.scriptId);
    });
    thread.channel.on('Debugger.paused', () => thread.channel.send('Debugger.resume').catch(() => undefined));
    await thread.send('Debugger.enable');
    await thread.send('Debugger.setSkipAllPauses', { skip: true });
    return scripts;
  }

  private constructor(
    private readonly tab: Tab,
    private readonly thread: Thread,
    private readonly owners: Owners,
  ) {}

  /** Only scripts with an address are known by hash, which leaves out the command's own. */
  idOfHash(hash: string): string | undefined {
    return this.idsByHash.get(hash);
  }

  /** Fetches the scripts of these functions, for the calls below. */
  async load(functions: ScriptFunction[]): Promise<void> {
    const ids = new Set(functions.map(({ scriptId }) => scriptId));
    await Promise.all([...ids].filter((id) => !this.loaded.has(id)).map((id) => this.loadScript(id)));
  }

  scriptOf({ scriptId }: ScriptFunction): Script | undefined {
    return this.loaded.get(scriptId);
  }

  /** Code from `eval` or `new Function` has no file to tell its owner by, so it belongs to whoever calls it. */
  sourcesOf(stack: ScriptFunction[]): SourceFunction[] {
    const sources: SourceFunction[] = [];
    for (const it of stack) {
      const source = this.sources.get(functionKey(it)) ?? this.scriptOf(it)?.sourceOf(it);
      if (source) this.sources.set(functionKey(it), source);
      const { origin = 'game', packageName = '' } = sources.at(-1) ?? {};
      sources.push(
        source ?? { name: it.name || '(anonymous)', file: EVALUATED, line: it.line + 1, origin, packageName },
      );
    }
    return sources;
  }

  private async loadScript(scriptId: string): Promise<void> {
    const parsed = this.parsed.get(scriptId);
    if (!parsed?.url) return;
    const { scriptSource } = await this.thread.send('Debugger.getScriptSource', { scriptId });
    const start = { line: parsed.startLine, column: parsed.startColumn };
    const script = new Script(parsed.url, scriptSource, this.owners, start);
    this.loaded.set(scriptId, script);
    const { file, origin } = this.owners.describe(parsed.url);
    const effect = 'so its names and lines are those of the build, and any packages in it count as the game.';
    try {
      if (parsed.sourceMapURL) script.map = await this.loadMap(parsed.sourceMapURL, parsed.url);
      else if (origin === 'game' && script.text.longestLine > MINIFIED_LINE_LENGTH) {
        this.notices.push(`${file} has no source map, ${effect} Build with source maps (Vite: build.sourcemap).`);
      }
    } catch (error) {
      if (this.tab.fault) throw error;
      const cause = error instanceof SyntaxError ? 'it is not JSON' : firstLine(error).replace(/^.*?Error: /, '');
      const remedy = 'Serve a valid map where the page can fetch it.';
      if (origin === 'game') this.notices.push(`The source map of ${file} is unusable (${cause}), ${effect} ${remedy}`);
    }
  }

  /** The page does the fetching, so that a map's address reaches nothing that the page could not. */
  private async loadMap(mapAddress: string, scriptUrl: string): Promise<TraceMap> {
    const base = URL.canParse('.', scriptUrl) ? scriptUrl : this.tab.page.url();
    const url = new URL(mapAddress, base);
    const isInline = url.protocol === 'data:';
    const timeoutMs = this.tab.timeoutSeconds * 1000 * FETCH_TIMEOUT_SHARE;
    const text = isInline
      ? await fetchText(url.href, timeoutMs)
      : await this.tab.main.evaluate<string>(
          `(${fetchText})(${JSON.stringify(url.href)}, ${timeoutMs})`,
          await this.tab.isolatedContext(),
        );
    // The format allows a first line that keeps the file from running as a script.
    return readSourceMap(JSON.parse(text.replace(/^\)\]\}'.*/, '')), isInline ? base : url.href);
  }
}
