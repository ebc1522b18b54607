import { requireKnownOptions } from '../core/options.js';
import { Recorder, type RecorderOptions } from '../profiler/recorder/recorder.js';
import { sharedList } from '../profiler/registry.js';
import { CORNERS, Host, type HudCorner } from './host.js';
import { separateInput } from './input.js';
import { startLoop } from './loop.js';
import { View } from './view.js';

export interface HudOptions extends RecorderOptions {
  /** A recorder of the caller's own, which then outlives the HUD. By default the HUD makes one. */
  recorder?: Recorder;
  /** Docks the HUD in this element, at its full width. By default it floats over the page. */
  parent?: Element;
  /** Where it floats: `top-right` by default. */
  corner?: HudCorner;
  collapsed?: boolean;
}

export interface Hud {
  /** Takes the optional frame, section and marker calls. */
  readonly recorder: Recorder;
  collapsed: boolean;
  /** Forgets the graph, the spikes and the peaks, as the Reset button does. */
  reset(): void;
  /** Removes the HUD. Calling it twice is harmless. */
  dispose(): void;
}

interface Attached {
  /** Removes the HUD and a recorder that it made. If that is `keep`, it stays, and true passes on the duty. */
  remove(keep?: Recorder): boolean;
}

function check(options: HudOptions): void {
  if (typeof document === 'undefined') {
    throw new Error('attachHud() needs a document. In a worker or in Node, use a Recorder from framemem/profiler.');
  }
  if ('gauges' in Object(options)) throw new TypeError('attachHud() takes options. Call attachHud({ memory }).');
  requireKnownOptions('attachHud()', options, ['memory', 'recorder', 'parent', 'corner', 'collapsed', 'refreshHz']);
  const { parent, corner, recorder, refreshHz } = options;
  if (parent !== undefined && parent?.nodeType !== Node.ELEMENT_NODE) {
    throw new TypeError(`parent must be an element, not ${parent}. Leave it out for a floating HUD.`);
  }
  if (corner !== undefined && !CORNERS.includes(corner)) {
    throw new RangeError(`corner must be one of ${CORNERS.join(', ')}, not ${corner}.`);
  }
  // A hot reload may bring a second copy of the class, so `instanceof` would refuse a good one.
  if (recorder && typeof recorder.displayFrame !== 'function') {
    throw new TypeError("recorder must be a Recorder. To keep a HUD's, call attachHud({ recorder: hud.recorder }).");
  }
  if (recorder && refreshHz !== undefined) throw new TypeError('Give refreshHz to the Recorder, not to attachHud().');
}

/**
 * Shows the HUD, which follows the page's frames by itself. It replaces the page's previous HUD, so a hot reload
 * leaves one, with any recording that was not saved. Throws if there is no document or an option makes no sense, and
 * the previous HUD then stays.
 */
export function attachHud(options: HudOptions = {}): Hud {
  check(options);
  const recorder = options.recorder ?? new Recorder({ memory: options.memory, refreshHz: options.refreshHz });
  if (options.memory) recorder.memory = options.memory;
  const attached = sharedList<Attached>('framemem.huds');
  let ownsRecorder = !options.recorder;
  for (const previous of [...attached]) {
    // A recorder that is handed from one HUD to the next must outlive the first.
    if (previous.remove(recorder)) ownsRecorder = true;
  }

  const view = new View(recorder);
  view.setCollapsed(options.collapsed ?? false);
  separateInput(view.root);
  const host = new Host(view.root, options.parent, options.corner ?? 'top-right');
  const stopLoop = startLoop(recorder, view);
  const entry: Attached = {
    remove(keep?: Recorder): boolean {
      if (!attached.includes(entry)) return false;
      attached.splice(attached.indexOf(entry), 1);
      stopLoop();
      view.dispose(keep);
      host.dispose();
      if (ownsRecorder && keep !== recorder) recorder.dispose();
      return ownsRecorder && keep === recorder;
    },
  };
  attached.push(entry);
  return {
    recorder,
    get collapsed(): boolean {
      return view.collapsed;
    },
    set collapsed(collapsed: boolean) {
      if (collapsed !== view.collapsed) view.setCollapsed(collapsed);
    },
    reset: () => view.reset(),
    dispose: () => void entry.remove(),
  };
}
