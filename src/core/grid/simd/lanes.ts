import { type Code, i8x16, type Local } from '../../wasm/index.js';

/** Four of the eight 32-bit lanes of two vectors. */
export const pickLanes = (first: Code, second: Code, lanes: number[]): Code =>
  i8x16.shuffle(
    first,
    second,
    lanes.flatMap((lane) => [4 * lane, 4 * lane + 1, 4 * lane + 2, 4 * lane + 3]),
  );

export const inEachLane = (vector: Local, lane: number): Code => pickLanes(vector, vector, [lane, lane, lane, lane]);

/** Turns four slots into a vector for each field, or the reverse. `spare` has four more variables. */
export function transpose(vectors: Local[], spare: Local[]): Code {
  // Interleaving twice takes only shuffles that every processor has one instruction for.
  const interleave = ([first, second, third, fourth]: Local[], into: Local[]): Code => [
    into[0].set(pickLanes(first, third, [0, 4, 1, 5])),
    into[1].set(pickLanes(first, third, [2, 6, 3, 7])),
    into[2].set(pickLanes(second, fourth, [0, 4, 1, 5])),
    into[3].set(pickLanes(second, fourth, [2, 6, 3, 7])),
  ];
  return [interleave(vectors, spare), interleave(spare, vectors)];
}

export const LANES = [0, 1, 2, 3];
