import type { List } from '../containers/list.js';
import { OutOfMemoryError } from '../errors.js';
import { pinned } from '../pinned.js';

/** Where a query puts its rows. A list grows to fit. An array does not, but a loop reads it faster. */
export type GridAnswer = List<Int32Array> | Int32Array;

/** Throws `OutOfMemoryError`, and changes no element, unless `answer` can take `count` rows. */
export const requireRoom = /* @__PURE__ */ pinned((answer: GridAnswer, count: number): void => {
  if (answer instanceof Int32Array) {
    if (count > answer.length) throw tooShort(answer, count);
  } else {
    answer.reserve(count);
    // The rest of what can fail in a list.
    answer.overwrite(answer.length);
  }
});

/** Readies `answer` for `count` rows, or throws `OutOfMemoryError`. Returns where in `elementsOf(answer)` they go. */
export const overwrite = /* @__PURE__ */ pinned((answer: GridAnswer, count: number): number => {
  if (!(answer instanceof Int32Array)) return answer.overwrite(count);
  requireRoom(answer, count);
  return 0;
});

export const elementsOf = /* @__PURE__ */ pinned(
  (answer: GridAnswer): Int32Array => (answer instanceof Int32Array ? answer : answer.elements),
);

const tooShort = ({ length }: Int32Array, count: number): OutOfMemoryError =>
  new OutOfMemoryError(
    `A grid's answer needs at least ${count} elements, but its Int32Array has ${length}. Make it longer, or pass a List.`,
  );
