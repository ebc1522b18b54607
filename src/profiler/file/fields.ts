import { malformed } from './parse.js';

const MAX_INT32 = 2 ** 31 - 1;

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

export const isAmount = (value: unknown): value is number =>
  typeof value === 'number' && value >= 0 && Number.isFinite(value);

/** Reads the fields of one JSON object, and throws an error that says where if one has the wrong type. */
export class Fields {
  private readonly json: Record<string, unknown>;

  constructor(
    json: unknown,
    private readonly where: string,
  ) {
    if (!isObject(json)) throw malformed(`${where} is not an object`);
    this.json = json;
  }

  raw(key: string): unknown {
    return this.json[key];
  }

  has(key: string): boolean {
    return this.json[key] !== undefined && this.json[key] !== null;
  }

  keys(): string[] {
    return Object.keys(this.json);
  }

  /** A finite number from 0. */
  amount(key: string, absent?: number): number {
    const value = this.json[key];
    if (isAmount(value)) return value;
    return absent !== undefined && !this.has(key) ? absent : this.refuse(key, 'a number from 0');
  }

  amounts(key: string): number[] {
    const values = this.list(key);
    return values.every(isAmount) ? values : this.refuse(key, 'a list of numbers from 0');
  }

  count(key: string, absent?: number): number {
    const value = this.amount(key, absent);
    return Number.isInteger(value) && value <= MAX_INT32 ? value : this.refuse(key, 'a whole number below 2^31');
  }

  flag(key: string): boolean {
    const value = this.json[key] ?? false;
    return typeof value === 'boolean' ? value : this.refuse(key, 'true or false');
  }

  text(key: string): string {
    const value = this.json[key];
    return typeof value === 'string' ? value : this.refuse(key, 'text');
  }

  oneOf<Word extends string>(key: string, words: readonly Word[]): Word {
    return words.find((word) => word === this.json[key]) ?? this.refuse(key, `one of ${words.join(', ')}`);
  }

  list(key: string): unknown[] {
    const value = this.json[key];
    return Array.isArray(value) ? value : this.refuse(key, 'a list');
  }

  /** An absent object reads as an empty one. */
  object(key: string): Fields {
    const value = this.json[key] ?? {};
    return isObject(value) ? new Fields(value, this.where) : this.refuse(key, 'an object');
  }

  refuse(key: string, wanted: string): never {
    const found = JSON.stringify(this.json[key])?.slice(0, 40) ?? 'missing';
    throw malformed(`${JSON.stringify(key.slice(0, 40))} in ${this.where} must be ${wanted}, but is ${found}`);
  }
}
