// Games often test a distance against a constant, as in `hypot(dx, dy) < 8`. The root never falls as the square rises,
// so the same rows pass a test of the square alone. The root is then left to the rows that need its value, if any do.

import { floatOfBits, integer, lessOrEqual, type Node } from './graph.js';

/** The floats from 0 up are in the order of their bits. These are those of Infinity, the last. */
const INFINITY_BITS = 0x7f800000;

/** `sqrt(square) + offset` */
interface Distance {
  readonly square: Node;
  readonly offset: number;
}

/** Never negative, though it may be NaN. */
function isSumOfSquares(node: Node): boolean {
  const isSquare = ({ kind, operands }: Node): boolean => kind === 'multiply' && operands[0] === operands[1];
  let rest = node;
  while (rest.kind === 'add' && isSquare(rest.operands[1])) rest = rest.operands[0];
  return isSquare(rest);
}

/** NaN unless it is a constant. */
const constantValue = ({ kind, detail }: Node): number => (kind === 'constant' ? floatOfBits(detail) : Number.NaN);

function asDistance(node: Node): Distance | undefined {
  const { kind, operands } = node;
  const [root, offset] =
    kind === 'add' || kind === 'subtract'
      ? [operands[0], (kind === 'add' ? 1 : -1) * constantValue(operands[1])]
      : [node, 0];
  const [square] = root.operands;
  return root.kind === 'sqrt' && Number.isFinite(offset) && isSumOfSquares(square) ? { square, offset } : undefined;
}

/** How many floats from 0 up pass `test`, which no float passes once a smaller one has failed. */
function countPassing(test: (value: number) => boolean): number {
  let [low, high] = [0, INFINITY_BITS + 1];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (test(floatOfBits(middle))) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** `a < b` or `a <= b` without a root, if one is a distance and the other a constant. */
export function withoutRoot(kind: 'less' | 'lessOrEqual', a: Node, b: Node): Node | undefined {
  const isNear = b.kind === 'constant';
  const distance = asDistance(isNear ? a : b);
  const limit = constantValue(isNear ? b : a);
  if (!distance || Number.isNaN(limit)) return undefined;
  const { square, offset } = distance;
  // `limit < distance` fails where `distance <= limit` holds.
  const isEdgeNear = isNear === (kind === 'lessOrEqual');
  const near = countPassing((value) => {
    const length = Math.fround(Math.fround(Math.sqrt(value)) + offset);
    return isEdgeNear ? length <= limit : length < limit;
  });
  // Where no square passes, the bits just outside the floats from 0 to Infinity are a NaN, which fails every test.
  return isNear ? lessOrEqual(square, integer(near - 1)) : lessOrEqual(integer(near), square);
}
