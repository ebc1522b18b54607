#!/usr/bin/env node
import { createRequire } from 'node:module';
import { compare } from './commands/compare.js';
import { profile } from './commands/profile.js';
import { report } from './commands/report.js';
import { CommandError, EXIT_NOT_MEASURED, EXIT_OK } from './errors.js';
import { HELP } from './help.js';
import { asText } from './terminal/text.js';

const COMMANDS = new Map(Object.entries({ profile, report, compare }));

async function run([name, ...args]: string[]): Promise<number> {
  if (name === undefined) {
    console.error(HELP);
    return EXIT_NOT_MEASURED;
  }
  if (name === 'help' || [name, ...args].some((arg) => arg === '--help' || arg === '-h')) {
    console.log(HELP);
    return EXIT_OK;
  }
  if (name === '--version' || name === '-v') {
    console.log(createRequire(import.meta.url)('../../package.json').version);
    return EXIT_OK;
  }
  const command = COMMANDS.get(name);
  if (command) return command(args);
  throw new CommandError(`"${name}" is not a command. Use profile, report or compare, or run "framemem --help".`);
}

function fail(error: unknown): number {
  const lines = error instanceof CommandError ? [error.message] : String((error as Error).stack ?? error).split('\n');
  console.error(`framemem: ${lines.map(asText).join('\n')}`);
  return EXIT_NOT_MEASURED;
}

// Node's own exit code for a crash is 1, which here means a measured page that is over its budget.
process.on('uncaughtException', (error) => process.exit(fail(error)));
process.exitCode = await run(process.argv.slice(2)).catch(fail);
// A browser that would not close keeps Node running. Playwright ends it on exit.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
