/** Node's `console.log` calls the method with this key. */
const INSPECT: unique symbol = /* @__PURE__ */ Symbol.for('nodejs.util.inspect.custom');

/** How many rows or elements a log shows. */
const LOGGED_ITEMS = 5;

/** Gives `console.log` and `JSON.stringify` a summary, in place of the object's insides. */
export abstract class Inspectable {
  /** It also keeps Vue's `reactive()` from wrapping the object in a proxy. */
  abstract get [Symbol.toStringTag](): string;

  /** Its figures, and a table's rows or a list's elements. For looking at: only a snapshot's bytes can be loaded again. */
  toJSON(): object {
    return this.summarize(Number.POSITIVE_INFINITY);
  }

  /** @internal */
  [INSPECT](_depth: number, options: object, inspect: (value: object, options: object) => string): string {
    return `${this[Symbol.toStringTag]} ${inspect(this.summarize(LOGGED_ITEMS), options)}`;
  }

  /** Must not throw, even once the object has ended. */
  protected abstract summarize(mostItems: number): object;
}
