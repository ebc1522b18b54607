import { existsSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { type ParseArgsConfig, parseArgs } from 'node:util';
import type { Budgets } from './budgets.js';
import { CommandError } from './errors.js';

type Options = NonNullable<ParseArgsConfig['options']>;
type Values = Record<string, unknown>;

export const BUDGET_OPTIONS: Options = {
  'max-bytes-per-frame': { type: 'string' },
  'max-bytes-per-second': { type: 'string' },
  'max-retained-per-second': { type: 'string' },
  'max-p99-ms': { type: 'string' },
  'max-frame-ms': { type: 'string' },
  'allow-page-errors': { type: 'boolean' },
};

/** In seconds. */
export const DURATIONS = {
  seconds: { least: 1, most: 600, usual: 10 },
  warmup: { least: 0, most: 600, usual: 3 },
  timeout: { least: 1, most: 600, usual: 20 },
};

const SEE_HELP = 'Run "framemem --help" to see the usage.';
const BYTES_PER_UNIT: Record<string, number> = { '': 1, b: 1, kb: 1e3, mb: 1e6, gb: 1e9 };

/** Reads a command's arguments. `operands` names those that it needs, unless the option `instead` is given. */
export function parseCommand(
  command: string,
  args: string[],
  operands: string[],
  options: Options = {},
  instead = '',
): { operands: string[]; values: Values; out: string } {
  let parsed: { positionals: string[]; values: Values };
  try {
    parsed = parseArgs({ args, allowPositionals: true, options: { ...options, out: { type: 'string' } } });
  } catch (error) {
    throw new CommandError(`${(error as Error).message.split(/\.\s/)[0]}. ${SEE_HELP}`);
  }
  const { positionals, values } = parsed;
  const fewest = values[instead] === undefined ? operands.length : 0;
  if (positionals.length < fewest || positionals.length > operands.length) {
    const given = positionals.map((operand) => `"${operand}"`).join(' ') || 'nothing';
    throw new CommandError(`"${command}" takes ${operands.join(' and ')}, but got ${given}. ${SEE_HELP}`);
  }
  if (values.out === '') throw new CommandError('--out is empty. Give it the name of a folder.');
  return { operands: positionals, values, out: String(values.out ?? `framemem-${command}`) };
}

/** `Number` alone would read an empty value, as from an unset shell variable, as 0. */
function numberOption(values: Values, name: string, least: number, most: number): number | undefined {
  if (values[name] === undefined) return undefined;
  const text = String(values[name]);
  const value = /^\d*\.?\d+$/.test(text) ? Number(text) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new CommandError(`--${name} must be a number from ${least} to ${most}, not "${text}".`);
}

function bytesOption(values: Values, name: string): number | undefined {
  if (values[name] === undefined) return undefined;
  const match = /^(\d*\.?\d+) ?([kmg]?b|)$/i.exec(String(values[name]));
  if (match) return Number(match[1]) * BYTES_PER_UNIT[match[2].toLowerCase()];
  throw new CommandError(`--${name} must be a size such as 2000, 2kB or 1.5MB, not "${values[name]}".`);
}

export function textsOption(values: Values, name: string): string[] {
  const texts = (values[name] ?? []) as string[];
  if (texts.some((text) => !/[^\s!]/.test(text))) throw new CommandError(`--${name} is empty. ${SEE_HELP}`);
  return texts;
}

export function readDurations(values: Values): { seconds: number; warmupSeconds: number; timeoutSeconds: number } {
  const read = (name: keyof typeof DURATIONS): number =>
    numberOption(values, name, DURATIONS[name].least, DURATIONS[name].most) ?? DURATIONS[name].usual;
  return { seconds: read('seconds'), warmupSeconds: read('warmup'), timeoutSeconds: read('timeout') };
}

export const readBudgets = (values: Values): Budgets => ({
  maxBytesPerFrame: bytesOption(values, 'max-bytes-per-frame'),
  maxBytesPerSecond: bytesOption(values, 'max-bytes-per-second'),
  maxRetainedPerSecond: bytesOption(values, 'max-retained-per-second'),
  maxP99Ms: numberOption(values, 'max-p99-ms', 0, 600_000),
  maxFrameMs: numberOption(values, 'max-frame-ms', 0, 600_000),
  allowPageErrors: values['allow-page-errors'] === true,
});

/** Takes a URL, a host with a port as dev servers print it, or the path of a page. */
export function readAddress(text: string): URL {
  if (existsSync(text)) return pathToFileURL(text);
  const address = /^(localhost|[\w.-]+:\d+)([/?#]|$)/.test(text) ? `http://${text}` : text;
  if (/^(https?|file):/i.test(address) && URL.canParse(address)) return new URL(address);
  throw new CommandError(`"${text}" is neither a file nor a web address. Give one such as http://localhost:5173/.`);
}

/** Takes the address of a browser's debugging port, or only the port of one on this machine. */
export function readEndpoint(text: string): URL {
  const address = text.replace(/^\d+$/, '127.0.0.1:$&').replace(/^[\w.-]+:\d+$/, 'http://$&');
  if (/^(http|ws)s?:/i.test(address) && URL.canParse(address)) return new URL(address);
  const wanted = "a browser's debugging address, such as http://localhost:9222";
  throw new CommandError(`--connect must be ${wanted}, not "${text}".`);
}
