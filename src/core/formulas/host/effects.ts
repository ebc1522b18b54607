import { type Failures, LifetimeError, throwFailures } from '../../errors.js';
import { ROW_ABSENT, ROW_ALIVE, type Rows } from '../../pool/rows.js';
import { argumentValues, type DirectCall, directCalls } from '../arguments.js';
import type { Effect, Links, Source } from '../links.js';
import { typeOfElements } from '../program/column-types.js';
import { STORED_NAN } from '../program/graph.js';
import { MAX_PARAMETERS } from '../program/inputs.js';
import { EFFECT, effectLog as log, ROW, TARGET, VALUES } from './effect-log.js';

/** A function that throws for each of a million rows must not fill the heap with errors. */
const MAX_FAILURES = 10;

const withFailure = (failures: Failures = [], error: unknown): unknown[] =>
  failures.length < MAX_FAILURES ? [...failures, error] : failures;

/** The values of the effect that is being carried out. */
const values = /* @__PURE__ */ new Float64Array(MAX_PARAMETERS + 1);
const kernelArguments = /* @__PURE__ */ values.subarray(0, MAX_PARAMETERS);
const spawnerArguments = /* @__PURE__ */ values.subarray(1);
/** Whether each value is just its bits. Code that seldom runs stays unoptimised, and would box any float that it read. */
const areIntegers = /* @__PURE__ */ new Uint8Array(MAX_PARAMETERS + 1);

/** A float from 2^24 up takes its low digits from its bits. */
function readValues(record: number, count: number): void {
  const { bits, floats } = log;
  for (let index = 0; index < count; index++) {
    const float = floats[record + VALUES + 2 * index];
    const low = bits[record + VALUES + 2 * index + 1];
    values[index] = Math.abs(float) < 0x1000000 ? float : low + 2 ** 32 * Math.round((float - low) / 2 ** 32);
    areIntegers[index] = values[index] === low ? 1 : 0;
  }
}

const valueAt = (record: number, index: number): number =>
  areIntegers[index] ? log.bits[record + VALUES + 2 * index + 1] : values[index];

/** Carries out one record. It takes the place of the record, and that of the call's first word in the log. */
type Action = (record: number, start: number) => void;

const callingDirectly =
  ({ takesCount, call }: DirectCall, valueCount: number): Action =>
  (record) => {
    readValues(record, valueCount);
    argumentValues.set(takesCount ? spawnerArguments : kernelArguments);
    call(takesCount ? valueAt(record, 0) : 0);
  };

/** Carries out a formula's effects, once all of its rows have run. */
export class EffectRunner {
  private readonly actions: Action[];
  private failures: Failures = undefined;
  /** Only the first NaN of a call is reported. */
  private hasReportedNaN = false;

  constructor(
    private readonly owner: string,
    private readonly links: Links,
  ) {
    this.actions = links.effects.map((effect) => this.actionFor(effect));
  }

  /** Starts a call's part of the log, with the `rowVersion` of each table. Pass the result to `finish`. */
  begin(): number {
    const { tables } = this.links;
    this.hasReportedNaN = false;
    const start = log.take(tables.length);
    for (let index = 0; index < tables.length; index++) log.bits[start + index] = tables[index].rowVersion;
    return start;
  }

  /** Keeps an error for the end of the call. */
  fail(error: unknown): void {
    this.failures = withFailure(this.failures, error);
  }

  /** Carries out every effect, whichever of them throw, and then throws. */
  finish(start: number): void {
    let { failures } = this;
    this.failures = undefined;
    const list = log.listByRow(start + this.links.tables.length);
    const end = log.top;
    for (let at = list; at < end; at++) {
      const record = log.bits[at];
      try {
        this.actions[log.bits[record + EFFECT]](record, start);
      } catch (error) {
        failures = withFailure(failures, error);
      }
    }
    log.top = start;
    throwFailures(failures);
  }

  private actionFor(effect: Effect): Action {
    if (effect.kind === 'call') return this.calling(effect);
    if (effect.kind === 'nan') return (record) => this.reportNaN(effect.name, log.bits[record + ROW]);
    const { table } = effect;
    const index = this.links.tables.indexOf(table as Rows);
    const act = effect.kind === 'kill' ? undefined : this.writing(effect, effect.kind === 'add');
    if (!table) return act as Action;
    return (record, start) => {
      if (table.lifetime.ended) return;
      if (table.rowVersion !== log.bits[start + index]) throw this.rowsMoved(table);
      const row = log.bits[record + TARGET];
      if (act && table.rowStates[row] !== ROW_ABSENT) act(record, start);
      else if (table.rowStates[row] === ROW_ALIVE) table.kill(row);
    };
  }

  /** Each kind has an access of its own, because one that sees over four array types is slow. */
  private writing({ name, array }: Source, adds: boolean): Action {
    const { kind } = typeOfElements(array);
    const isChecked = this.links.tables[0].arena.checked;
    return (record) => {
      const index = log.bits[record + TARGET];
      readValues(record, 1);
      if (kind === 'signed') array[index] = (adds ? array[index] : 0) + valueAt(record, 0);
      else if (kind !== 'float') array[index] = (adds ? array[index] : 0) + valueAt(record, 0);
      else {
        const old = array[index];
        const value = adds ? old + values[0] : values[0];
        if (Math.abs(value) >= 0) array[index] = value;
        else {
          array.set(STORED_NAN, index);
          if (isChecked && !Number.isNaN(old)) this.reportNaN(name, index);
        }
      }
    };
  }

  private calling({ callee, truths }: Effect & { kind: 'call' }): Action {
    const direct = directCalls.get(callee);
    if (direct) return callingDirectly(direct, truths.length);
    // An array of numbers or `undefined` could become one of floats, whose elements are all boxed on each call.
    const passed: unknown[] = truths.map(() => null);
    return (record) => {
      readValues(record, truths.length);
      for (let index = 0; index < truths.length; index++) {
        const integer = log.bits[record + VALUES + 2 * index + 1];
        if (truths[index]) passed[index] = integer !== 0;
        else if (areIntegers[index]) passed[index] = integer;
        else passed[index] = values[index];
      }
      Reflect.apply(callee, undefined, passed);
    };
  }

  private reportNaN(name: string, row: number): void {
    if (this.hasReportedNaN) return;
    this.hasReportedNaN = true;
    throw new RangeError(`${this.owner} stored NaN in "${name}", at row ${row}.`);
  }

  private rowsMoved({ label }: Rows): LifetimeError {
    return new LifetimeError(
      `${this.owner}: a function that it called moved the rows of ${label}. Sweep, clear or restore afterwards.`,
    );
  }
}
