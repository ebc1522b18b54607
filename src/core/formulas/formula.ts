import type { Lifetime } from '../arena/lifetime.js';
import { requireKnownOptions } from '../options.js';
import { requireRows } from '../pool/require-rows.js';
import type { Rows } from '../pool/rows.js';
import { argumentValues } from './arguments.js';
import { RandomState } from './random-state.js';
import type { BackendName } from './row-loop.js';
import { Rule } from './rule.js';
import { requireSeed } from './seeds.js';
import { type FormulaSource, fromFunction } from './source.js';

export interface FormulaOptions {
  /** What errors call it. For a function, the default is the name that your code gives it. */
  name?: string;
  /** A whole number that chooses what `random()` gives. By default, each formula of an arena has another. */
  seed?: number;
  /** For text, the outside things that it names: typed arrays, tables, grids, functions, and numbers, which are constants. */
  uses?: Readonly<Record<string, object | number | boolean>>;
}

/** What a kernel and a spawner have besides their call. `Typed` is the function that they are compiled from. */
export interface CompiledFormula<Typed> {
  /** How it runs. Both ways give the same bits. */
  readonly backend: BackendName;
  /**
   * Compiles another rule in place of this one, and keeps the random state, so that earlier saves still restore. It may
   * not have more parameters. Text can replace only text. If this throws, the old rule stays.
   */
  replace(formula: Typed | string): void;
}

/** @internal What lasts through `replace`: the table, the parameters and the random state. */
export class Formula {
  /** How errors name it. */
  readonly owner: string;
  /** Those of the first rule, which its callers go on passing. */
  readonly parameters: readonly string[];
  private readonly seed: number | undefined;
  /** These two are dropped when a lifetime ends, so that a formula which is kept does not keep a level's memory. */
  private rule: Rule | undefined = undefined;
  private withText: FormulaSource['withText'];
  /** It dies with any of these. */
  private lifetimes: Lifetime[] = [];
  private cancels: (() => void)[] = [];
  private random: RandomState | undefined = undefined;
  /** That of the first rule's random state. One that a later rule brought may end at a restore, and is then made again. */
  private readonly randomLifetimes: Lifetime[] = [];

  constructor(
    private readonly role: 'Kernel' | 'Spawner',
    private readonly table: Rows,
    source: FormulaSource,
    options: FormulaOptions = {},
  ) {
    requireRows(`compile${role}()`, table);
    const name = options?.name || source.name;
    this.owner = `${role}${name ? ` "${name}"` : ''} on ${table.label}`;
    requireKnownOptions(this.owner, options, source.withText ? ['name', 'seed', 'uses'] : ['name', 'seed']);
    this.seed = options.seed;
    if (this.seed !== undefined) requireSeed(this.owner, this.seed);
    const rule = this.compile(source);
    this.withText = source.withText;
    this.parameters = rule.parameters;
    if (rule.needsRandom) this.randomLifetimes.push(this.randomFor(rule).lifetime);
    this.adopt(rule);
  }

  /** Gives the function that users call the members of a `CompiledFormula`. */
  equip<Call extends object>(call: Call): Call & CompiledFormula<unknown> {
    const equipped = Object.assign(call, {
      backend: this.liveRule().backend,
      replace: (formula: unknown): void => {
        equipped.backend = this.replace(formula).backend;
      },
    });
    return equipped;
  }

  /** The rule for a call that begins now, with the arguments in `argumentValues`. */
  begin(): Rule {
    let rule = this.liveRule();
    while (rule.outside?.read(argumentValues) === false) rule = this.adopt(this.compile(rule.source));
    if (rule.random?.lifetime.ended) rule.random = this.randomFor(rule);
    rule.accept(rule.values);
    return rule;
  }

  /** Runs with the arguments in `argumentValues`. */
  runOnAll(): void {
    const rule = this.begin();
    const { effects } = rule.compiled.host;
    const start = effects.begin();
    try {
      rule.run(this.table.firstRow, this.table.endRow, 0);
    } finally {
      effects.finish(start);
    }
  }

  private liveRule(): Rule {
    const { lifetimes } = this;
    for (let index = 0; index < lifetimes.length; index++) lifetimes[index].requireLive();
    return this.rule as Rule;
  }

  private replace(formula: unknown): Rule {
    this.liveRule();
    const rule = this.compile(
      typeof formula === 'string' && this.withText ? this.withText(formula) : fromFunction(formula),
    );
    if (rule.parameters.length > this.parameters.length) {
      throw new TypeError(
        `${this.owner} is called with (${this.parameters.join(', ')}), so replace() cannot add more.`,
      );
    }
    return this.adopt(rule);
  }

  private compile(source: FormulaSource): Rule {
    return new Rule(this.owner, this.table, this.role === 'Spawner', source);
  }

  private randomFor({ source }: Rule): RandomState {
    if (!this.random || this.random.lifetime.ended) {
      this.random = new RandomState(this.role, this.table, this.seed, source.text);
    }
    return this.random;
  }

  private adopt(rule: Rule): Rule {
    if (rule.needsRandom) rule.random = this.randomFor(rule);
    for (const cancel of this.cancels) cancel();
    this.rule = rule;
    this.lifetimes = [...rule.lifetimes, ...this.randomLifetimes];
    this.cancels = this.lifetimes.map((lifetime) => lifetime.onEnd(() => this.end()));
    return rule;
  }

  private end(): void {
    this.rule = undefined;
    this.withText = undefined;
    for (const cancel of this.cancels) cancel();
  }
}
