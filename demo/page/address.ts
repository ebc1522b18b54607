import { MAX_SEED, MAX_STRESS } from '../game/options.js';
import type { StorageMode } from '../storage/storage.js';

const DEFAULT_STRESS = 10_000;

export interface Address {
  /** Unless given, a person gets a new seed for each game. */
  seed: number | undefined;
  stress: number;
  storage: StorageMode;
  autoplay: boolean;
  checked: boolean;
  /** A sentence for each value that was refused. */
  problems: string[];
}

/** Reads `?seed=N&stress=N&storage=heap&autoplay&checked`. A bad value is reported, and its default is used. */
export function readAddress(search: string): Address {
  const parameters = new URLSearchParams(search);
  const problems: string[] = [];

  function read<Value>(name: string, wanted: string, parse: (text: string) => Value | undefined): Value | undefined {
    const text = parameters.get(name);
    if (text === null) return undefined;
    const value = parse(text.trim().toLowerCase());
    if (value === undefined) problems.push(`Ignored ${name}=${text.slice(0, 24)} in the address. Use ${wanted}.`);
    return value;
  }
  const whole = (name: string, max: number): number | undefined =>
    read(name, `a whole number from 0 to ${max}`, (text) => {
      const value = Number(text);
      return text !== '' && Number.isInteger(value) && value >= 0 && value <= max ? value | 0 : undefined;
    });
  const flag = (name: string): boolean =>
    read(name, `plain ${name}, or leave it out`, (text) =>
      ['', '1', 'true'].includes(text) ? true : ['0', 'false'].includes(text) ? false : undefined,
    ) ?? false;

  return {
    seed: whole('seed', MAX_SEED),
    stress: whole('stress', MAX_STRESS) ?? DEFAULT_STRESS,
    storage:
      read('storage', 'framemem or heap', (text) => (text === 'heap' || text === 'framemem' ? text : undefined)) ??
      'framemem',
    autoplay: flag('autoplay'),
    checked: flag('checked'),
    problems,
  };
}
