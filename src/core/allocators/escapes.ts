import type { Arena } from '../arena/arena.js';
import type { Borrower, Mark } from '../arena/unwind-stack.js';
import { pinned } from '../pinned.js';

/** A result may lead to the whole game, so the search takes only this many objects, nearest first. */
const MOST_OBJECTS = 256;

/** The objects to look at. It is emptied after each search. */
const queue: (object | undefined)[] = [];
let queued = 0;

/** For each object that was searched, the keys not to read: getters may do anything, and reading a float boxes it. */
const unreadKeys = /* @__PURE__ */ new WeakMap<object, readonly string[]>();
/** Stands for every index of an array of numbers. */
const ALL: readonly string[] = [];

const isNumber = (value: unknown): boolean => typeof value === 'number';

const enqueue = /* @__PURE__ */ pinned((value: unknown): void => {
  if (typeof value === 'object' && value !== null && queued < MOST_OBJECTS) queue[queued++] = value;
});

const findUnreadKeys = /* @__PURE__ */ pinned((container: object): readonly string[] => {
  if (Array.isArray(container)) return container.length > 0 && container.every(isNumber) ? ALL : [];
  const keys = [];
  for (const key in container) {
    const field = Object.getOwnPropertyDescriptor(container, key);
    if (!field || !('value' in field) || isNumber(field.value)) keys.push(key);
  }
  return keys;
});

const enqueueContents = /* @__PURE__ */ pinned((container: object): void => {
  if (container instanceof Map || container instanceof Set) container.forEach(enqueue);
  // Nor does it look inside a view, an arena, a DOM node or their kin.
  if (Symbol.toStringTag in container) return;
  if (!unreadKeys.has(container)) unreadKeys.set(container, findUnreadKeys(container));
  const unread = unreadKeys.get(container) as readonly string[];
  if (!Array.isArray(container)) {
    for (const key in container) if (!unread.includes(key)) enqueue(container[key as keyof object]);
  } else if (unread !== ALL) {
    for (let index = 0; index < container.length && queued < MOST_OBJECTS; index++) enqueue(container[index]);
  }
});

/** Whether `value` is a view of what was allocated since the mark, or a list that the rewind to it will empty. */
const endsWithScope = /* @__PURE__ */ pinned(({ internals }: Arena, mark: Mark, value: object): boolean => {
  if (ArrayBuffer.isView(value)) {
    const position = internals.positionOf(internals.offsetOf(value));
    return value.byteLength > 0 && position >= mark.offset && position + value.byteLength <= internals.offset;
  }
  if (!(Symbol.toStringTag in value && 'backing' in value)) return false;
  const { backing, size } = value as unknown as { backing: Borrower & { lender: unknown }; size: number };
  return backing.lender === internals.stack && backing.bornAt > mark.openedAt && size > 0;
});

/** Whether a scope's result holds what the scope's end frees. It makes no garbage for objects that it has met before. */
export const escapes = /* @__PURE__ */ pinned((arena: Arena, mark: Mark, result: unknown): boolean => {
  if (typeof result !== 'object' || arena.internals.offset <= mark.offset) return false;
  try {
    enqueue(result);
    for (let next = 0; next < queued; next++) {
      if (endsWithScope(arena, mark, queue[next] as object)) return true;
      if (queued < MOST_OBJECTS) enqueueContents(queue[next] as object);
    }
    return false;
  } finally {
    while (queued > 0) queue[--queued] = undefined;
  }
});
