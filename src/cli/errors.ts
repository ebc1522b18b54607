export const EXIT_OK = 0;
export const EXIT_OVER_BUDGET = 1;
export const EXIT_NOT_MEASURED = 2;

/** A failure that the user can put right. Its message gives the cause and then the remedy. */
export class CommandError extends Error {
  override name = 'CommandError';
}

/** Playwright's errors start with the name of its call and go on with a log. */
export const firstLine = (error: unknown): string =>
  String(error instanceof Error ? error.message : error)
    .split('\n')[0]
    .replace(/^\w+\.\w+: /, '');
