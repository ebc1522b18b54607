import { groupBy } from '../lists.js';
import { type AllocatingLine, type SourceFunction, UNTRACED } from '../profile-data.js';
import type { Script } from '../sources/script.js';
import type { Scripts } from '../sources/scripts.js';
import { CLOSURE } from '../sources/sites.js';
import { functionKey, scaled, totalWeight, type Weighted } from '../stacks.js';
import { type Share, sourceKey, unnamed } from './function-table.js';
import type { Placed } from './inlining.js';
import { allocatingSites, type FoundSite, type Slowed } from './lines.js';
import type { Sizes } from './sizes.js';

/** If a later pass saw less than this share of the timed bytes, it missed their source, and is not scaled up to them. */
const SAME_WORKLOAD = 0.85;

/** Bytes per frame as a later pass saw them. */
export interface Seen<Item> {
  items: Item[];
  /** How many times longer a frame took in that pass. A fixed-timestep game does that much more in it, and no other. */
  slowdown: number;
}

/** Scales a pass's bytes to those of the timed frames, and returns what it leaves unexplained. */
function fitToTimed<Item extends Weighted>({ items, slowdown }: Seen<Item>, timedBytes: number): [Item[], number] {
  const seenBytes = totalWeight(items);
  const isSame = seenBytes * Math.max(1, 1 / slowdown) > SAME_WORKLOAD * timedBytes;
  return isSame ? [scaled(items, timedBytes / seenBytes), 0] : [items, timedBytes - seenBytes];
}

const innermostKey = ({ stack }: Weighted): string => (stack.length > 0 ? functionKey(stack[stack.length - 1]) : '');

function lineAt(script: Script, { at, makes, measured }: Omit<FoundSite, 'weight'>): AllocatingLine {
  const { file, line, source } = script.placeAt(at);
  return { file, line, code: source?.text.codeAt(source.offset) ?? '', makes: [makes], measured };
}

/** Turns one thread's bytes by stack into bytes by original function and line. */
export class ThreadShares {
  constructor(
    private readonly worker: string,
    private readonly scripts: Scripts,
  ) {}

  /** The ticks are those that sampling added, with the optimiser off and in the real page. */
  ofHeap(
    seen: Seen<Placed>,
    timedBytes: number,
    sizes: Sizes,
    ticks: { unoptimised: Weighted[]; real: Weighted[] },
  ): Share[] {
    const [items, untraced] = fitToTimed(seen, timedBytes);
    const [unoptimised, real] = [ticks.unoptimised, ticks.real].map((it) => groupBy(it, innermostKey));
    const shares = [...groupBy(items, innermostKey)].flatMap(([key, group]) => {
      const it = group[0].stack.at(-1);
      const script = it && this.scripts.scriptOf(it);
      const outline = it && script?.outlineOf(it);
      // Bytes that may be another function's have no line in this one.
      const bytes = group.filter(({ suspects }) => !suspects?.length);
      if (!script || !outline) return group.map((item) => this.share(item, 'heapBytesPerFrame'));
      const offsets = (found: Weighted[] = []): Slowed[] =>
        found.flatMap(({ site, weight }) => (site ? { at: script.offsetOf(site), weight } : []));
      const sites = allocatingSites({
        outline,
        bytes,
        sizes,
        unoptimised: offsets(unoptimised.get(key)),
        real: offsets(real.get(key)),
        lineOf: (offset) => script.placeAt(offset).line,
      });
      return group.flatMap((item) =>
        sites.length > 0 && !item.suspects?.length
          ? sites.map((site) =>
              this.share(
                { ...item, weight: (item.weight * site.weight) / totalWeight(sites) },
                'heapBytesPerFrame',
                script,
                site,
              ),
            )
          : this.share(item, 'heapBytesPerFrame'),
      );
    });
    return [...shares, untracedShare(this.worker, 'heapBytesPerFrame', untraced)];
  }

  ofBuffers(seen: Seen<Weighted>, timedBytes: number): Share[] {
    const [items, untraced] = fitToTimed(seen, timedBytes);
    const shares = items.map((item) => {
      const it = item.stack.at(-1);
      const script = it && this.scripts.scriptOf(it);
      const site = script && item.site && { at: script.offsetOf(item.site), makes: 'typed array', measured: true };
      return this.share(item, 'bufferBytesPerFrame', script, site);
    });
    return [...shares, untracedShare(this.worker, 'bufferBytesPerFrame', untraced)];
  }

  private share(
    { stack, weight, suspects }: Placed,
    column: Share['column'],
    script?: Script,
    site?: Omit<FoundSite, 'weight'>,
  ): Share {
    const sources = this.scripts.sourcesOf(stack);
    // A minifier may have pasted the body of another function into this one.
    const written = site && script?.writtenAround(site.at, site.makes === CLOSURE);
    const source = written ?? sources.at(-1) ?? unnamed('(browser and compiler)');
    return {
      source,
      worker: this.worker,
      column,
      weight,
      line: script && site && lineAt(script, site),
      caller: sources.findLast((it) => it.origin === 'game' && sourceKey(it) !== sourceKey(source)),
      suspects: suspects?.flatMap((it): SourceFunction[] => this.scripts.sourcesOf([it])),
    };
  }
}

export const untracedShare = (worker: string, column: Share['column'], weight: number): Share => ({
  source: unnamed(UNTRACED),
  worker,
  column,
  weight,
});
