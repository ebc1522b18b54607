import { Arena } from '../arena/arena.js';
import { badAlignment, requireCount, requireInstance } from '../errors.js';
import { alignUp, isAlignment } from '../numbers.js';
import { requireKnownOptions } from '../options.js';
import type { ArrayType } from '../typed-arrays.js';
import { type Field, fieldOf, isFieldType } from './fields.js';

export interface Padding {
  readonly paddingBytes: number;
}

/** Bytes in a struct that no field uses. */
export const padding = (paddingBytes: number): Padding => ({ paddingBytes });

/** Field names, in memory order, with their typed array classes. */
export type StructLayout = Record<string, ArrayType | Padding>;

type FieldName<Layout> = { [Name in keyof Layout]: Layout[Name] extends Padding ? never : Name }[keyof Layout];

export type StructFields<Layout extends StructLayout> = {
  readonly [Name in FieldName<Layout>]: Layout[Name] extends ArrayType<infer View> ? Field<View[number]> : never;
};

export interface StructOptions {
  name?: string;
  /** Raises the record's alignment above that of its widest field. */
  align?: number;
}

/** A record layout, as in C: each field is aligned to its size, and the size is a multiple of the alignment. */
export class Struct<Layout extends StructLayout> {
  readonly bytes: number;
  readonly align: number;
  /** Each field's byte offset within a record. */
  readonly offsets: { readonly [Name in FieldName<Layout>]: number };
  private readonly label: string;
  private readonly placed: [name: string, type: ArrayType, offset: number][] = [];

  constructor(layout: Layout, options: StructOptions = {}) {
    this.label = `Struct "${options?.name ?? 'struct'}"`;
    requireKnownOptions(this.label, options, ['align', 'name']);
    let { align = 1 } = options;
    if (!isAlignment(align)) throw badAlignment(this.label, align);
    let end = 0;
    for (const [field, type] of Object.entries(layout)) {
      if (/^\d+$/.test(field)) throw new TypeError(`${this.label}: JavaScript reorders the key "${field}". Rename it.`);
      if (type && (type as Padding).paddingBytes !== undefined) {
        requireCount(this.label, `"${field}"`, (type as Padding).paddingBytes);
        end += (type as Padding).paddingBytes;
      } else if (isFieldType(type as ArrayType)) {
        const size = (type as ArrayType).BYTES_PER_ELEMENT;
        this.placed.push([field, type as ArrayType, alignUp(end, size)]);
        end = alignUp(end, size) + size;
        align = Math.max(align, size);
      } else throw new TypeError(`${this.label}: "${field}" must be a class such as Float32Array, or padding().`);
    }
    this.align = align;
    this.bytes = alignUp(end, align);
    this.offsets = Object.fromEntries(this.placed.map(([field, , offset]) => [field, offset])) as this['offsets'];
  }

  get [Symbol.toStringTag](): string {
    return 'Struct';
  }

  /** The byte offset of `count` zeroed records, `bytes` apart. Throws `OutOfMemoryError`. */
  alloc(arena: Arena, count = 1): number {
    requireCount(this.label, 'count', count);
    return arena.alloc(count * this.bytes, this.align);
  }

  /** Accessors for records in `arena` or in its block pools. Call it once: they stay valid across resets. */
  fields(arena: Arena): StructFields<Layout> {
    requireInstance(this.label, arena, Arena, 'Arena', 'an Arena, such as memory.level');
    const fields = this.placed.map(([field, type, offset]) => [field, fieldOf(arena, type, offset)]);
    return Object.fromEntries(fields);
  }
}
