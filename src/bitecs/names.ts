import { builtIns, isEntityId } from './internals/component-kinds.js';

/** `name`, or if that is taken, the first of "name #2", "name #3"… that is not. */
export function freeName(name: string, isTaken: (name: string) => boolean): string {
  let free = name;
  for (let serial = 2; isTaken(free); serial++) free = `${name} #${serial}`;
  return free;
}

/** The name that `freeName` was given. */
export const withoutSerial = (name: string): string => name.replace(/ #\d+$/, '');

/** The names by which a world's bytes refer to its stores, tags, relations and entities. */
export class Names {
  /** Changes with the names. */
  revision = 0;
  /** The entities that have names. They keep them for good. */
  readonly ids: number[] = [];
  private readonly values = new Map<string, unknown>();
  private readonly names = new Map<unknown, string>();

  constructor() {
    for (const [name, value] of Object.entries(builtIns())) this.add(name, value);
  }

  get all(): string[] {
    return [...this.values.keys()];
  }

  has(name: string): boolean {
    return this.values.has(name);
  }

  valueNamed(name: string): unknown {
    return this.values.get(name);
  }

  nameOf(value: unknown): string | undefined {
    return this.names.get(value);
  }

  add(name: string, value: unknown): void {
    this.values.set(name, value);
    this.names.set(value, name);
    if (isEntityId(value)) this.ids.push(value);
    this.revision++;
  }

  remove(value: unknown): void {
    this.values.delete(this.names.get(value) as string);
    this.names.delete(value);
    this.revision++;
  }
}
