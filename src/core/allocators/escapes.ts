import type { Arena } from '../arena/arena.js';
import type { Borrower, Mark } from '../arena/unwind-stack.js';
import { MAX_SMALL_INTEGER } from '../numbers.js';
import { pinned } from '../pinned.js';

/** A result may lead to the whole game, so only checked mode searches more than this many objects, nearest first. */
const NEAR_OBJECTS = 256;

/** The objects to look at. It is emptied after each search. */
const queue: (object | undefined)[] = [];
let queued = 0;
let mostQueued = 0;
let search = 0;

/** How to read an object, as found when it was first met. Listing its keys anew would make garbage. */
interface Fields {
  /** Getters may do anything, and reading a float boxes it. `ALL` stands for every index of an array of numbers. */
  unread: readonly string[];
  /** Those that `for…in` leaves out. Finding them is slow, so only a full search does. */
  hidden: PropertyKey[] | undefined;
  /** The last search that read it. */
  search: number;
}

const fieldsByObject = /* @__PURE__ */ new WeakMap<object, Fields>();
const ALL: readonly string[] = [];

const isNumber = (value: unknown): boolean => typeof value === 'number';

const enqueue = /* @__PURE__ */ pinned((value: unknown): void => {
  if (typeof value === 'object' && value !== null && queued < mostQueued) queue[queued++] = value;
});

const enqueueEntry = /* @__PURE__ */ pinned((value: unknown, key: unknown): void => {
  enqueue(value);
  enqueue(key);
});

const isReadable = /* @__PURE__ */ pinned((container: object, key: PropertyKey): boolean => {
  const field = Object.getOwnPropertyDescriptor(container, key);
  return field !== undefined && 'value' in field && !isNumber(field.value);
});

const findUnreadKeys = /* @__PURE__ */ pinned((container: object): readonly string[] => {
  if (Array.isArray(container)) return container.length > 0 && container.every(isNumber) ? ALL : [];
  const keys = [];
  for (const key in container) if (!isReadable(container, key)) keys.push(key);
  return keys;
});

const findHiddenKeys = /* @__PURE__ */ pinned((container: object): PropertyKey[] =>
  Reflect.ownKeys(container).filter(
    (key) =>
      (typeof key === 'symbol' || !Object.prototype.propertyIsEnumerable.call(container, key)) &&
      isReadable(container, key),
  ),
);

const enqueueContents = /* @__PURE__ */ pinned((container: object): void => {
  const isCollection = container instanceof Map || container instanceof Set;
  // It does not look inside a view, an arena, a DOM node or their kin.
  if (Symbol.toStringTag in container && !isCollection) return;
  let fields = fieldsByObject.get(container);
  if (!fields) {
    fields = { unread: findUnreadKeys(container), hidden: undefined, search: -1 };
    fieldsByObject.set(container, fields);
  }
  if (fields.search === search) return;
  fields.search = search;
  const { unread } = fields;
  if (Array.isArray(container)) {
    if (unread === ALL) return;
    for (let index = 0; index < container.length && queued < mostQueued; index++) enqueue(container[index]);
    return;
  }
  for (const key in container) {
    if (!unread.includes(key)) enqueue(container[key as keyof object]);
  }
  if (isCollection) container.forEach(container instanceof Map ? enqueueEntry : enqueue);
  if (mostQueued === NEAR_OBJECTS) return;
  fields.hidden ??= findHiddenKeys(container);
  for (let index = 0; index < fields.hidden.length; index++) enqueue(container[fields.hidden[index] as keyof object]);
});

/** Whether `array()` was called or a list was made since the mark. An earlier view at a later place also counts. */
const mayHaveViews = /* @__PURE__ */ pinned(
  ({ internals }: Arena, mark: Mark): boolean =>
    internals.positionOf(internals.views.lastOffset) >= mark.offset || internals.stack.lastBirth > mark.openedAt,
);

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
  mostQueued = arena.checked && mayHaveViews(arena, mark) ? MAX_SMALL_INTEGER : NEAR_OBJECTS;
  search = (search + 1) & MAX_SMALL_INTEGER;
  try {
    enqueue(result);
    for (let next = 0; next < queued; next++) {
      if (endsWithScope(arena, mark, queue[next] as object)) return true;
      // The arena's own cache holds every view.
      if (queued < mostQueued && queue[next] !== arena.internals) enqueueContents(queue[next] as object);
    }
    return false;
  } finally {
    while (queued > 0) queue[--queued] = undefined;
  }
});
