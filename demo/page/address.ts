import { MAX_SEED, MAX_STRESS, type StorageMode } from '../game/options.js';

const DEFAULT_STRESS = 10_000;
const NAMES = ['seed', 'stress', 'storage', 'autoplay', 'checked'];
/** What other sites add to a shared link. The visitor did not write these, so they are not worth a warning. */
const TRACKING_NAME = /^(utm_.*|.*clid|ref)$/;
const MAX_QUOTED_LENGTH = 40;

export interface Address {
  /** Unless given, a person gets a new seed for each game. */
  seed: number | undefined;
  stress: number;
  storage: StorageMode;
  autoplay: boolean;
  checked: boolean;
  /** A sentence for each parameter that was refused. */
  problems: string[];
}

/** Reads `?seed=N&stress=N&storage=heap&autoplay&checked`, in any case. Whatever has no effect is reported. */
export function readAddress(search: string): Address {
  const texts = new Map<string, string>();
  const problems: string[] = [];

  function refuse(name: string, text: string, advice: string): void {
    const parameter = `${name}=${text}`.slice(0, MAX_QUOTED_LENGTH);
    problems.push(`Ignored ${parameter} in the address. ${advice}.`);
  }

  for (const [written, text] of new URLSearchParams(search)) {
    const name = written.trim().toLowerCase();
    if (texts.has(name)) refuse(written, text, `Give ${name} only once`);
    else if (NAMES.includes(name)) texts.set(name, text);
    else if (!TRACKING_NAME.test(name)) refuse(written, text, `The parameters are ${NAMES.join(', ')}`);
  }

  function read<Value>(name: string, wanted: string, parse: (text: string) => Value | undefined): Value | undefined {
    const text = texts.get(name);
    if (text === undefined) return undefined;
    const value = parse(text.trim().toLowerCase());
    if (value === undefined) refuse(name, text, `Use ${wanted}`);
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
