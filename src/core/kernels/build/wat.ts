// Helpers that write WebAssembly text.

/** An expression over one of a block's four vectors. */
export type PerVector = (vector: number) => string;

export const eachVector = (emit: PerVector): string => [0, 1, 2, 3].map(emit).join('\n');
export const get = (local: string): string => `(local.get $${local})`;
export const set = (local: string, value: string): string => `(local.set $${local} ${value})`;
export const int = (value: number): string => `(i32.const ${value})`;
export const advance = (local: string, by: string): string => set(local, `(i32.add ${get(local)} ${by})`);
export const add = (a: string, b: string): string => `(f32x4.add ${a} ${b})`;
export const subtract = (a: string, b: string): string => `(f32x4.sub ${a} ${b})`;
export const multiply = (a: string, b: string): string => `(f32x4.mul ${a} ${b})`;
