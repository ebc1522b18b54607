// The browser's storage, which may be blocked or full. It is synchronous, and a closing tab waits for nothing else.

type Area = 'localStorage' | 'sessionStorage';

function attempt<Result>(action: () => Result): Result | undefined {
  try {
    return action();
  } catch {
    return undefined;
  }
}

export const readText = (key: string, area: Area = 'localStorage'): string | undefined =>
  attempt(() => globalThis[area].getItem(key)) ?? undefined;

/** Returns whether it was kept. */
export const writeText = (key: string, text: string, area: Area = 'localStorage'): boolean =>
  attempt(() => {
    globalThis[area].setItem(key, text);
    return true;
  }) ?? false;

export const removeText = (key: string): void => attempt(() => localStorage.removeItem(key));

export const storedKeys = (): string[] => attempt(() => Object.keys(localStorage)) ?? [];

/** Undefined if there is no such text, or it is not JSON. */
export const readJson = (key: string): unknown => attempt(() => JSON.parse(readText(key) ?? ''));
