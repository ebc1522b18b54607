const values = Float32Array.from({ length: 8191 }, Math.random);
let next = 0;

/** Random enough for particles. V8 boxes each result of `Math.random()`, but inlines this into a hot loop. */
export function random(): number {
  next = (next + 1) % values.length;
  return values[next];
}
