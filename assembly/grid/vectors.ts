// Products of vectors. With two axes, the compiler drops every z.

export function dot(ax: f64, ay: f64, az: f64, bx: f64, by: f64, bz: f64): f64 {
  return AXES === 3 ? ax * bx + ay * by + az * bz : ax * bx + ay * by;
}

export function squared(x: f64, y: f64, z: f64): f64 {
  return dot(x, y, z, x, y, z);
}

export function dot4(ax: v128, ay: v128, az: v128, bx: v128, by: v128, bz: v128): v128 {
  const flat = f32x4.add(f32x4.mul(ax, bx), f32x4.mul(ay, by));
  return AXES === 3 ? f32x4.add(flat, f32x4.mul(az, bz)) : flat;
}

export function squared4(x: v128, y: v128, z: v128): v128 {
  return dot4(x, y, z, x, y, z);
}

/** An upper bound on a vector's length. */
export function taxicab(x: f64, y: f64, z: f64): f64 {
  return AXES === 3 ? abs(x) + abs(y) + abs(z) : abs(x) + abs(y);
}
