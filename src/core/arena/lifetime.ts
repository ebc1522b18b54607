import { attempt, type Failures, LifetimeError, run, throwFailures } from '../errors.js';

/** The time for which one thing owns memory in an arena. It ends at the arena's reset, or at a rewind to before it. */
export class Lifetime {
  /** True once the memory is freed. */
  ended = false;
  /** @internal True from the start of the reset or rewind that will end it, while newer things are still ending. */
  ending = false;
  /** @internal What a snapshot saves for it, if anything. */
  content: object | undefined = undefined;
  /** @internal A snapshot that excludes that one excludes this too. */
  partOf: Lifetime | undefined = undefined;
  private readonly listeners = new Set<() => void>();

  /** @internal */
  constructor(
    /** How errors name the owner. */
    readonly label: string,
    private readonly arenaLabel: string,
    /** @internal The owner's memory lies between these offsets, as they are without checked mode's guards. */
    readonly from: number,
    /** @internal */
    readonly to: number,
  ) {}

  get [Symbol.toStringTag](): string {
    return 'Lifetime';
  }

  /** Calls `listener` once, at the end, after the listeners that are added later. Returns the call that cancels it. */
  onEnd(listener: () => void): () => void {
    this.requireLive();
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  /** Throws `LifetimeError` once it has ended. */
  requireLive(): void {
    if (this.ended) {
      throw new LifetimeError(
        `${this.label} died when ${this.arenaLabel} was reset, rewound or restored. Make a new one.`,
      );
    }
  }

  /** @internal Errors are thrown once every listener has run. */
  end(): void {
    this.ended = true;
    this.content = undefined;
    let failures: Failures;
    for (const listener of [...this.listeners].reverse()) {
      if (this.listeners.delete(listener)) failures = attempt(failures, run, listener);
    }
    throwFailures(failures);
  }
}
