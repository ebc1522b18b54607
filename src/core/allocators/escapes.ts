import type { Arena } from '../arena/arena.js';
import type { Borrower, Mark } from '../arena/unwind-stack.js';
import { pinned } from '../pinned.js';

/** How far into a result that was met before the search goes again. */
const REVISIT_DEPTH = 2;

/**
 * The objects that were searched and found clean, with their keys that held no number: for an array, all or none. Only those
 * are read again. So a game's long-lived objects cost one full search, and their floats are not boxed.
 */
const clean = /* @__PURE__ */ new WeakMap<object, readonly string[] | 'all'>();

const isObject = (value: unknown): value is object => typeof value === 'object' && value !== null;

const isNumber = (value: unknown): boolean => typeof value === 'number';

/** Whether `value` is a view of what was allocated since the mark, or a list that the rewind to it will empty. */
const endsWithScope = /* @__PURE__ */ pinned(({ internals }: Arena, mark: Mark, value: object): boolean => {
  if (!ArrayBuffer.isView(value)) {
    const { backing, size } = value as { backing?: Borrower & { lender: unknown }; size: number };
    return (
      Symbol.toStringTag in value && backing?.lender === internals.stack && backing.bornAt > mark.openedAt && size > 0
    );
  }
  const position = internals.positionOf(internals.offsetOf(value));
  return value.byteLength > 0 && position >= mark.offset && position + value.byteLength <= internals.offset;
});

/** The objects in a container. It calls no getter, and skips the insides of arenas, DOM nodes and their kin. */
function survey(container: object): [contents: object[], keys: string[] | 'all'] {
  if (Array.isArray(container)) return [container.filter(isObject), container.some(isNumber) ? [] : 'all'];
  if (container instanceof Map || container instanceof Set) return [[...container].flat().filter(isObject), []];
  if (Symbol.toStringTag in container) return [[], []];
  const fields = Object.entries(Object.getOwnPropertyDescriptors(container));
  const entries = fields.filter(([, field]) => 'value' in field && !isNumber(field.value));
  return [entries.map(([, { value }]) => value).filter(isObject), entries.map(([key]) => key)];
}

const search = /* @__PURE__ */ pinned((arena: Arena, mark: Mark, root: object): boolean => {
  // A loop over a map visits what is added meanwhile, so this goes to any depth without recursion.
  const found = new Map<object, string[] | 'all'>([[root, []]]);
  for (const container of found.keys()) {
    const [contents, keys] = survey(container);
    found.set(container, keys);
    for (const value of contents) {
      if (endsWithScope(arena, mark, value)) return true;
      if (!found.has(value) && !clean.has(value)) found.set(value, []);
    }
  }
  for (const [container, keys] of found) clean.set(container, keys);
  return false;
});

/** Whether a scope's result holds what the scope's end frees. It makes no garbage for objects that it has met before. */
export const escapes = /* @__PURE__ */ pinned(
  (arena: Arena, mark: Mark, result: unknown, depth = REVISIT_DEPTH): boolean => {
    if (!isObject(result) || arena.internals.offset <= mark.offset) return false;
    if (endsWithScope(arena, mark, result)) return true;
    if (ArrayBuffer.isView(result)) return false;
    const keys = clean.get(result);
    if (!keys) return search(arena, mark, result);
    const count = depth === 0 ? 0 : keys === 'all' ? (result as unknown[]).length : keys.length;
    for (let index = 0; index < count; index++) {
      const value = keys === 'all' ? (result as unknown[])[index] : (result as Record<string, unknown>)[keys[index]];
      if (escapes(arena, mark, value, depth - 1)) return true;
    }
    return false;
  },
);
