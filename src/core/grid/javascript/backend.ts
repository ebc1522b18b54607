import type { Backend } from '../backend.js';
import type { PairBuffer } from '../pair-buffer.js';
import type { Slots } from '../slots.js';
import { PairSearch } from './pairs.js';
import { Probe } from './probe.js';
import { Runs } from './runs.js';
import { Search } from './search.js';
import { Sorter } from './sort.js';

/** A grid in plain JavaScript. It defines the answers and their order. */
export class JavaScriptBackend implements Backend {
  readonly sorter: Sorter;
  readonly search: Search;
  readonly pairSearch: PairSearch;

  constructor(slots: Slots, buffer: PairBuffer) {
    const probe = new Probe(slots);
    const runs = new Runs(slots, probe);
    this.sorter = new Sorter(slots, probe);
    this.search = new Search(slots, probe, runs);
    this.pairSearch = new PairSearch(slots, probe, runs, buffer);
  }
}
