// Gives the checker the outside names of a function, and of all the helpers that it reaches.

import { directCalls } from '../arguments.js';
import { builtIns, inputValue, outsideValue } from '../language/check.js';
import { Mistake } from '../language/error.js';
import { BuiltIn, Helper } from '../language/expressions.js';
import { Scope } from '../language/scope.js';
import type { Name } from '../language/syntax.js';
import { asTruth, type Value } from '../language/values.js';
import { MAX_VALUES } from '../program/inputs.js';
import { NEEDS_PLUGIN, type Outside } from '../source.js';
import { builtInNames, type Description, describers } from './description.js';
import { type Capture, unpack } from './packing.js';
import { OutsideWatch, type Watched, type WatchedThing } from './watch.js';

/**
 * The start of a helper: its parameters, a brace, any comments and the directive. One with no description must not pass for
 * an ordinary function, which would run later and with other bits.
 */
const UNREAD_HELPER = /^[^{(]*(\([^()]*\)\s*(=>\s*)?)?\{(\s|\/\/[^\n]*\n|\/\*([^*]|\*(?!\/))*\*\/)*["']use formula/;

/** Before its declaration a name throws, or is `undefined` once a bundler has made it a `var`. */
function presentValueOf({ name, at }: Name, get: () => unknown): unknown {
  let cause = '';
  try {
    const value = get();
    if (value !== undefined && value !== null) return value;
  } catch (error) {
    cause = ` (${error})`;
  }
  throw new Mistake(at, `"${name}" has no value yet${cause}. Give it one before this formula is compiled.`);
}

export class CaptureBinder {
  private readonly helpers = new Map<object, Helper>();
  private readonly numbers: Watched[] = [];
  private readonly constants: Watched[] = [];
  private readonly things: WatchedThing[] = [];
  private readonly truths: (() => unknown)[] = [];
  /** The formula's, after its row. */
  private parameterCount = 0;

  /** `changed` has the keys of the steady numbers that have changed after all. */
  constructor(
    private readonly owner: string,
    private readonly spawns: boolean,
    private readonly changed: Set<string>,
  ) {}

  /** `fn` is one that the plugin has described. The formula itself comes first. */
  bind(fn: object): Helper {
    const known = this.helpers.get(fn);
    if (known) return known;
    const description = describers.get(fn)?.() as Description;
    const { parameters, body, captures } = unpack(description, description.file);
    const helper = new Helper({ kind: 'function', at: body.at, parameters, body }, new Scope(builtIns(false)));
    const { size } = this.helpers.set(fn, helper);
    if (size === 1) this.parameterCount = Math.max(0, parameters.length - 1);
    for (const [index, capture] of captures.entries()) {
      const value = this.valueOf(capture, { name: capture.name, description, index, key: `${size} ${index}` });
      helper.scope.define(capture.name, value, 'from outside');
    }
    return helper;
  }

  /** Nothing if no capture can change. */
  finish(): Outside | undefined {
    const { owner, parameterCount, numbers, constants, things, truths, changed } = this;
    if (numbers.length + constants.length + things.length === 0) return undefined;
    return new OutsideWatch(owner, parameterCount, numbers, constants, things, truths, changed);
  }

  private valueOf(capture: Capture, watched: Watched): Value {
    const { name, stability } = capture;
    const [get, getHolder] = watched.description.accesses[watched.index];
    const value = presentValueOf(capture, get);
    const holder = getHolder?.();
    const isNumber = typeof value === 'number' || typeof value === 'boolean';
    if (stability === 'fixed') return outsideValue(name, this.thingOf(capture, value, holder));
    if (!isNumber || ArrayBuffer.isView(holder)) {
      this.things.push({ name, get, value });
      if (getHolder) this.things.push({ name, get: getHolder, value: holder });
      return outsideValue(name, this.thingOf(capture, value, holder));
    }
    if (stability === 'steady' && !this.changed.has(watched.key)) {
      // Constants are compared by their bits, and those of a NaN may differ from one reading to the next.
      if (Number.isNaN(value)) this.things.push({ name, get, value });
      else this.constants.push(watched);
      return outsideValue(name, value);
    }
    const place = this.parameterCount + this.numbers.push(watched) - 1;
    if (place >= MAX_VALUES) {
      const limit = `A formula can have at most ${MAX_VALUES} parameters and outside numbers that may change.`;
      throw new Mistake(capture.at, `${limit} Put some in a typed array.`);
    }
    if (typeof value === 'number') return inputValue(place);
    this.truths.push(get);
    return asTruth({ value: inputValue(place), at: capture.at });
  }

  /** What the checker needs in place of a function. Any other value is left as it is. */
  private thingOf(capture: Capture, value: unknown, holder: unknown): unknown {
    if (typeof value !== 'function' || directCalls.has(value)) return value;
    if (describers.has(value)) return this.bind(value);
    const name = builtInNames.get(value);
    if (name === 'index' || name === 'count') return this.spawnerValue(name, capture);
    if (name) return new BuiltIn(name);
    if (Object(Math)[value.name] === value) return new BuiltIn(`Math.${value.name}`);
    if (UNREAD_HELPER.test(Function.prototype.toString.call(value))) {
      const cause = `"${capture.name}" starts with 'use formula', but its module has not run, or was built without the plugin`;
      throw new Mistake(capture.at, `${cause}. ${NEEDS_PLUGIN}`);
    }
    return holder === undefined ? value : value.bind(holder);
  }

  /** Text has these as names, so each is a helper that returns the name. */
  private spawnerValue(name: string, { at }: Capture): Helper {
    if (!this.spawns) throw new Mistake(at, `Only a spawner has ${name}().`);
    const body = { kind: 'return', at, value: { kind: 'name', at, name } } as const;
    return new Helper({ kind: 'function', at, parameters: [], body }, builtIns(true));
  }
}
