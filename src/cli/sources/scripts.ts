import { AnyMap, decodedMappings, type TraceMap } from '@jridgewell/trace-mapping';
import type { Tab } from '../browser/tab.js';
import { firstLine } from '../errors.js';
import type { Position } from '../measure/stacks.js';
import { describeFile } from './owners.js';

export interface Script {
  url: string;
  lines: string[];
  /** Where it begins in its file, which for an inline script is the page. */
  start: Position;
  map?: TraceMap;
}

interface Parsed {
  url: string;
  sourceMapURL?: string;
  startLine: number;
  startColumn: number;
}

const MINIFIED_LINE_LENGTH = 1000;
const FETCH_TIMEOUT_SHARE = 0.5;

/** Runs in the page. */
async function fetchText(url: string, timeoutMs: number): Promise<string> {
  const response = await fetch(url, { signal: AbortSignal.timeout(timeoutMs) });
  if (!response.ok) throw new Error(`HTTP ${response.status}`);
  return response.text();
}

/** The page's scripts and their source maps. */
export class Scripts {
  /** About source maps that were missing or unusable. */
  readonly notices: string[] = [];
  private readonly parsed = new Map<string, Parsed>();
  private readonly idsByHash = new Map<string, string>();

  /** Turns the debugger on, which slows the page. It never pauses. */
  static async watch(tab: Tab): Promise<Scripts> {
    const scripts = new Scripts(tab);
    tab.session.on('Debugger.scriptParsed', (script) => {
      scripts.parsed.set(script.scriptId, script);
      if (script.url) scripts.idsByHash.set(script.hash, script.scriptId);
    });
    tab.session.on('Debugger.paused', () => tab.session.send('Debugger.resume').catch(() => undefined));
    await tab.send('Debugger.enable');
    await tab.send('Debugger.setSkipAllPauses', { skip: true });
    return scripts;
  }

  private constructor(private readonly tab: Tab) {}

  /** Only scripts with an address are known by hash, which leaves out the command's own. */
  idOfHash(hash: string): string | undefined {
    return this.idsByHash.get(hash);
  }

  async load(scriptId: string): Promise<Script | undefined> {
    const parsed = this.parsed.get(scriptId);
    if (!parsed?.url) return undefined;
    const { scriptSource } = await this.tab.send('Debugger.getScriptSource', { scriptId });
    const lines = scriptSource.split(/\r\n|[\n\r\u2028\u2029]/);
    const script: Script = { url: parsed.url, lines, start: { line: parsed.startLine, column: parsed.startColumn } };
    const { file, origin } = describeFile(parsed.url);
    const effect = 'so its names and lines are those of the build, and any packages in it count as the game.';
    try {
      if (parsed.sourceMapURL) script.map = await this.loadMap(parsed.sourceMapURL, parsed.url);
      else if (origin === 'game' && lines.some((line) => line.length > MINIFIED_LINE_LENGTH)) {
        this.notices.push(`${file} has no source map, ${effect} Build with source maps (Vite: build.sourcemap).`);
      }
    } catch (error) {
      if (this.tab.fault) throw error;
      const cause = error instanceof SyntaxError ? 'it is not JSON' : firstLine(error).replace(/^.*?Error: /, '');
      const remedy = 'Serve a valid map where the page can fetch it.';
      if (origin === 'game') this.notices.push(`The source map of ${file} is unusable (${cause}), ${effect} ${remedy}`);
    }
    return script;
  }

  /** The page does the fetching, so that a map's address reaches nothing that the page could not. */
  private async loadMap(mapAddress: string, scriptUrl: string): Promise<TraceMap> {
    const base = URL.canParse(scriptUrl) ? scriptUrl : this.tab.page.url();
    const url = new URL(mapAddress, base);
    const isInline = url.protocol === 'data:';
    const timeoutMs = this.tab.timeoutSeconds * 1000 * FETCH_TIMEOUT_SHARE;
    const text = isInline
      ? await fetchText(url.href, timeoutMs)
      : await this.tab.evaluate<string>(
          `(${fetchText})(${JSON.stringify(url.href)}, ${timeoutMs})`,
          await this.tab.isolatedContext(),
        );
    // The format allows a first line that keeps the file from running as a script.
    const json = JSON.parse(text.replace(/^\)\]\}'.*/, ''));
    if (typeof json?.mappings !== 'string' && !json?.sections) throw new Error('it has no mappings');
    const map = new AnyMap(json, isInline ? base : url.href);
    decodedMappings(map);
    return map;
  }
}
