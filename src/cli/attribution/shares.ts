import { groupBy } from '../lists.js';
import { type AllocatingLine, type SourceFunction, UNTRACED } from '../profile-data.js';
import type { Script } from '../sources/script.js';
import type { Scripts } from '../sources/scripts.js';
import { CLOSURE } from '../sources/sites.js';
import { functionKey, type ScriptFunction, scaled, totalWeight, type Weighted } from '../stacks.js';
import { type Share, sourceKey, unnamed } from './function-table.js';
import type { Placed } from './inlining.js';
import { allocatingSites, type FoundSite, type Slowed, unknownCalls } from './lines.js';
import type { Sizes } from './sizes.js';

/** If a later pass saw less than this share of the timed bytes, it missed their source, and is not scaled up to them. */
const SAME_WORKLOAD = 0.85;

/** Bytes per frame as a later pass saw them. */
export interface Seen<Item> {
  items: Item[];
  /** How many times longer a frame took in that pass. A fixed-timestep game does that much more in it. */
  slowdown: number;
}

/** The ticks that sampling added, with the optimiser off and in the real page. */
export type SlowedTicks = Record<'unoptimised' | 'real', Weighted[]>;

type Site = Omit<FoundSite, 'weight'>;

/** Scales a pass's bytes to those of the timed frames, and returns what it leaves unexplained. */
function fitToTimed<Item extends Weighted>({ items, slowdown }: Seen<Item>, timedBytes: number): [Item[], number] {
  const seenBytes = totalWeight(items);
  const isSame = seenBytes * Math.max(1, 1 / slowdown) > SAME_WORKLOAD * timedBytes;
  return isSame ? [scaled(items, timedBytes / seenBytes), 0] : [items, timedBytes - seenBytes];
}

const byInnermost = <Item extends Weighted>(items: Item[]): Map<string, Item[]> =>
  groupBy(items, ({ stack }) => (stack.length > 0 ? functionKey(stack[stack.length - 1]) : ''));

function lineAt(script: Script, { at, makes, measured }: Site): AllocatingLine {
  const { file, line, source } = script.placeAt(at);
  return { file, line, code: source?.text.codeAt(source.offset) ?? '', makes: [makes], measured };
}

export function untracedShare(worker: string, column: Share['column'], weight: number): Share {
  return { source: unnamed(UNTRACED), worker, column, weight };
}

/** Turns one thread's bytes by stack into bytes by original function and line. */
export class ThreadShares {
  constructor(
    private readonly worker: string,
    private readonly scripts: Scripts,
    private readonly sizes: Sizes,
  ) {}

  ofHeap(seen: Seen<Placed>, timedBytes: number, ticks: SlowedTicks): Share[] {
    const column = 'heapBytesPerFrame';
    const [items, untraced] = fitToTimed(seen, timedBytes);
    // Bytes that may be another function's have no line in this one.
    const doubtful = items.filter(({ suspects }) => suspects?.length);
    const certain = items.filter(({ suspects }) => !suspects?.length);
    const [unoptimised, real] = [ticks.unoptimised, ticks.real].map(byInnermost);
    const placed = [...byInnermost(certain)].flatMap(([key, group]) => {
      const sites = this.sitesOf(group, { unoptimised: unoptimised.get(key) ?? [], real: real.get(key) ?? [] });
      if (sites.length === 0) return group.map((item) => this.share(item, column));
      return sites.flatMap((site) =>
        scaled(group, site.weight / totalWeight(sites)).map((item) => this.share(item, column, site)),
      );
    });
    return [...placed, ...doubtful.map((it) => this.share(it, column)), untracedShare(this.worker, column, untraced)];
  }

  ofBuffers(seen: Seen<Weighted>, timedBytes: number): Share[] {
    const column = 'bufferBytesPerFrame';
    const [items, untraced] = fitToTimed(seen, timedBytes);
    const shares = items.map((item) => {
      const at = item.site && this.scriptOf(item)?.offsetOf(item.site);
      return this.share(item, column, at === undefined ? undefined : { at, makes: 'typed array', measured: true });
    });
    return [...shares, untracedShare(this.worker, column, untraced)];
  }

  private scriptOf({ stack }: Weighted): Script | undefined {
    return stack.length > 0 ? this.scripts.scriptOf(stack[stack.length - 1]) : undefined;
  }

  /** The bytes and the ticks are all one function's. */
  private sitesOf(bytes: Weighted[], ticks: SlowedTicks): FoundSite[] {
    const [{ stack }] = bytes;
    const script = this.scriptOf(bytes[0]);
    const outline = script?.outlineOf(stack[stack.length - 1]);
    if (!script || !outline) return [];
    const [unoptimised, real] = [ticks.unoptimised, ticks.real].map((found) =>
      found.flatMap(({ site, weight }): Slowed[] => (site ? [{ at: script.offsetOf(site), weight }] : [])),
    );
    const lineOf = (offset: number): number => script.placeAt(offset).line;
    const callsOf = (name: string): number[] => script.callsOf(stack[stack.length - 1], name);
    return allocatingSites({ outline, bytes, sizes: this.sizes, unoptimised, real, lineOf, callsOf });
  }

  /** The lines of a function that can have called another. */
  private callLines(caller: ScriptFunction, { name }: SourceFunction): AllocatingLine[] {
    const script = this.scripts.scriptOf(caller);
    if (!script) return [];
    const calls = name.startsWith('(anonymous')
      ? unknownCalls(script.outlineOf(caller))
      : script.callsOf(caller, name).map((at) => ({ at, callee: name }));
    return calls.map(({ at, callee }) => lineAt(script, { at, makes: `call of ${callee}()`, measured: false }));
  }

  private share(item: Placed, column: Share['column'], site?: Site): Share {
    const sources = this.scripts.sourcesOf(item.stack);
    const script = this.scriptOf(item);
    // A minifier may have pasted the body of another function into this one. A closure's place is in the closure.
    const written = site && site.makes !== CLOSURE ? script?.writtenAround(site.at) : undefined;
    const source = written ?? sources.at(-1) ?? unnamed('(browser and compiler)');
    const depth = sources.findLastIndex((it) => it.origin === 'game' && sourceKey(it) !== sourceKey(source));
    const isCalledLibrary = source.origin === 'package' && depth >= 0;
    return {
      source,
      worker: this.worker,
      column,
      weight: item.weight,
      isBoxed: script && this.sizes.isBoxed(item.size),
      line: script && site && lineAt(script, site),
      caller: sources[depth],
      callLines: isCalledLibrary ? this.callLines(item.stack[depth], sources[depth + 1] ?? source) : [],
      suspects: item.suspects?.flatMap((it) => this.scripts.sourcesOf([it])),
    };
  }
}
