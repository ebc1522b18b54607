import { NONE } from '../../numbers.js';
import type { Handle } from '../../pool/handle.js';
import type { SortedRows } from '../../sorted-rows.js';
import type { TypedArray } from '../../typed-arrays.js';
import type { Host, Lanes, Turns } from '../backends/backend.js';
import { CELL_BYTES, GRID_ARRAYS, listBytes, STAGE_AT } from '../backends/simd/workspace.js';
import { haveSameRows, type Links } from '../links.js';
import { isLoop } from '../program/graph.js';
import type { Program, Step } from '../program/program.js';
import { effectLog } from './effect-log.js';
import { EffectRunner } from './effects.js';
import { RowList } from './row-list.js';
import { ScratchLayout } from './scratch.js';
import { askFor, TurnWriter } from './searches.js';
import { SourceReader } from './sources.js';

// An array outside the table's memory is copied in for each call up to this size, and read where it lies beyond it. A
// spawner is called often, and for few rows.
const KERNEL_COPY_BYTES = 1 << 20;
const SPAWNER_COPY_BYTES = 1 << 12;

const overlap = (a: TypedArray, b: TypedArray): boolean =>
  a.buffer === b.buffer && a.byteOffset < b.byteOffset + b.byteLength && b.byteOffset < a.byteOffset + a.byteLength;

/** Does for one formula all that reaches beyond its row. */
export class FormulaHost implements Host {
  readonly imports: unknown[];
  readonly effects: EffectRunner;
  /** The program that it was given, with the shapes of its sources and grids. */
  readonly program: Program;
  private readonly sources: SourceReader[];
  private readonly grids: SortedRows[];
  private readonly writer = new TurnWriter();
  private readonly scratch: ScratchLayout;
  /** The addresses of the list of rows, and of a list for each depth of loop. */
  private readonly lists: number[];
  /** False if the lists of its loops do not fit the scratch. */
  private hasLists = true;
  private rowList: RowList | undefined = undefined;
  /** By the id of an `along`, where SIMD code wants its turns. */
  private readonly turns: Turns[] = [];

  /** `written` are the columns that the program stores. */
  constructor(
    private readonly owner: string,
    private readonly links: Links,
    program: Program,
    written: TypedArray[],
    spawns: boolean,
  ) {
    const overwriting = spawns && !Object(links.tables[0]).spawnMany ? 'inManyRuns' : 'inOneRun';
    this.scratch = new ScratchLayout(links.tables[0].arena);
    this.effects = new EffectRunner(owner, links);
    this.grids = links.grids.map((grid) => grid.sortedRows());
    this.lists = program.steps.some(isLoop) ? this.takeLists(program, spawns) : [];
    this.sources = links.sources.map((source) => {
      // A spawner writes only new rows, to which no handle and no grid leads.
      const isOverwritten = !(spawns && source.table) && written.some((column) => overlap(column, source.array));
      const mostCopied = spawns ? SPAWNER_COPY_BYTES : KERNEL_COPY_BYTES;
      return new SourceReader(source, isOverwritten ? overwriting : 'never', mostCopied, this.scratch);
    });
    this.program = {
      ...program,
      sources: this.sources.map(({ type, isRemote }) => ({ type, isRemote })),
      grids: this.grids.map(({ axes, columns }) => ({ axes, hasRadius: columns.radius !== undefined })),
      searches: links.searches,
    };
    this.imports = [this.importForSimd(), ...this.grids.map(({ kernels }) => kernels?.around)];
  }

  get allowsSimd(): boolean {
    const { grids } = this;
    for (let index = 0; index < grids.length; index++) {
      if (grids[index].backend !== 'simd' || grids[index].table.arena !== this.links.tables[0].arena) return false;
    }
    return this.hasLists;
  }

  addresses(): number[] {
    // While a grid runs in JavaScript, it has other columns.
    const ofGrids = this.grids.flatMap((grid) => {
      const arrays = { rows: grid.rows, rowStates: grid.table.rowStates, ...grid.columns };
      return GRID_ARRAYS.map((name) => arrays[name]?.byteOffset ?? 0);
    });
    return [...this.sources.map(({ address }) => address), ...ofGrids, ...this.lists];
  }

  /** Throws unless all that the formula uses is ready. */
  requireReady(): void {
    const { sources } = this;
    const { grids } = this.links;
    for (let index = 0; index < grids.length; index++) grids[index].requireBuilt();
    for (let index = 0; index < sources.length; index++) sources[index].requireAttached(this.owner);
  }

  /** For a spawner that makes its rows one at a time: begins a call, within `depth` others. */
  hold(depth: number): void {
    const { sources } = this;
    for (let index = 0; index < sources.length; index++) sources[index].hold(depth);
  }

  /** Has the next run read its own table's arrays as they were at that `hold`. */
  resume(depth: number): void {
    const { sources } = this;
    for (let index = 0; index < sources.length; index++) sources[index].resume(depth);
  }

  begin(isSimd: boolean, from: number, to: number): number {
    const { sources, rowList } = this;
    for (let index = 0; index < sources.length; index++) sources[index].begin(isSimd);
    return isSimd && rowList ? rowList.fill(from, to) : to;
  }

  perform({ kind, detail }: Step, lanes: Lanes, n: number): void {
    if (kind === 'read') this.sources[detail].read(lanes, n);
    else if (kind === 'effect') effectLog.record(detail, lanes, n);
    else if (kind === 'nearest') this.findNearest(this.grids[this.links.searches[detail]], lanes, n);
    else this.lookUp(kind === 'rowOf', detail, lanes, n);
  }

  search({ kind, detail }: Step, lanes: Lanes, n: number, turns: Turns): number {
    const { writer } = this;
    const { bits, operands } = lanes;
    const grid = this.grids[this.links.searches[detail]];
    writer.begin(turns, n);
    for (let lane = 0; lane < n; lane++) {
      if (bits[operands[0] + lane] === 0) continue;
      askFor(grid, lanes, lane);
      writer.beginLane(lane);
      const ownRow = bits[operands[1] + lane];
      if (kind === 'within') writer.listWithin(grid, ownRow);
      else if (!writer.listAlong(grid, ownRow))
        this.effects.fail(new RangeError(`${this.owner}: along() needs a segment of finite length.`));
    }
    return writer.count;
  }

  private findNearest(grid: SortedRows, lanes: Lanes, n: number): void {
    const { bits, operands, result } = lanes;
    for (let lane = 0; lane < n; lane++) {
      bits[result + lane] = 0;
      if (bits[operands[0] + lane] === 0) continue;
      askFor(grid, lanes, lane);
      const slot = grid.nearest(bits[operands[1] + lane]);
      bits[result + lane] = slot < 0 ? NONE : grid.rows[slot];
    }
  }

  /** A handle that the table refuses finds no row, so that the other rows still run. */
  private lookUp(findsRows: boolean, index: number, { bits, operands, result }: Lanes, n: number): void {
    const table = this.links.tables[index];
    const masks = operands[0];
    const keys = operands[1];
    for (let lane = 0; lane < n; lane++) {
      try {
        const key = bits[keys + lane];
        bits[result + lane] = bits[masks + lane] && (findsRows ? table.rowOf(key as Handle) : table.handle(key));
      } catch (error) {
        bits[result + lane] = NONE;
        this.effects.fail(error);
      }
    }
  }

  /** SIMD code leaves a step's operands in the workspace, and finds its result there. */
  private importForSimd(): (id: number, n: number) => number {
    const { steps } = this.program;
    const { bits, floats } = this.scratch.wordsAt(STAGE_AT);
    const lanes = steps.map(({ operands }) => ({
      bits,
      floats,
      result: 0,
      operands: operands.map((_, index) => ((1 + index) * CELL_BYTES) / 4),
    }));
    return (id, n) => {
      // The module warms its import up with calls for no lanes.
      if (n === 0) return 0;
      if (steps[id].kind === 'along') return this.search(steps[id], lanes[id], n, this.turns[id]);
      this.perform(steps[id], lanes[id], n);
      return 0;
    };
  }

  private takeLists({ steps }: Program, spawns: boolean): number[] {
    const { grids, links } = this;
    const { buffer } = this.scratch;
    const [table] = links.tables;
    const rowCount = table.rowStates.length + 4;
    // A word for each row in the list, and a byte to mark it.
    const sizes = [5 * rowCount];
    const depths: number[] = [];
    let depth = 0;
    for (const step of steps) {
      if (step.kind === 'end') depth--;
      if (!isLoop(step)) continue;
      depths[step.id] = ++depth;
      const bytes = listBytes(grids[links.searches[step.detail]].table.capacity);
      sizes[depth] = Math.max(sizes[depth] ?? 0, bytes);
    }
    const lists = sizes.map((bytes) => this.scratch.take(bytes) ?? NONE);
    this.hasLists = !lists.includes(NONE);
    if (!this.hasLists) return [];
    depths.forEach((depth, id) => {
      this.turns[id] = this.scratch.wordsAt(lists[depth]);
    });
    const ownGrid = spawns ? undefined : grids.find((grid) => haveSameRows(grid.table, table));
    this.rowList = new RowList(
      table,
      ownGrid,
      new Int32Array(buffer, lists[0], rowCount),
      new Uint8Array(buffer, lists[0] + 4 * rowCount, rowCount),
    );
    return lists;
  }
}
