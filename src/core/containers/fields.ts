import type { ArrayType } from '../typed-arrays.js';

/** One field of a struct. `record` is the byte offset of a record. */
export interface Field<Value extends number = number> {
  get(record: number): Value;
  set(record: number, value: Value): void;
}

/** Typed arrays on every platform that runs WebAssembly are little-endian. */
const LITTLE = true;

// V8 keeps type feedback for each function literal, so each element type has its own. One shared pair would go
// megamorphic and box every float.
const FIELDS: Record<string, (data: DataView, offset: number) => Field> = {
  Int8Array: (data, offset) => ({
    get: (record) => data.getInt8(record + offset),
    set: (record, value) => data.setInt8(record + offset, value),
  }),
  Uint8Array: (data, offset) => ({
    get: (record) => data.getUint8(record + offset),
    set: (record, value) => data.setUint8(record + offset, value),
  }),
  Int16Array: (data, offset) => ({
    get: (record) => data.getInt16(record + offset, LITTLE),
    set: (record, value) => data.setInt16(record + offset, value, LITTLE),
  }),
  Uint16Array: (data, offset) => ({
    get: (record) => data.getUint16(record + offset, LITTLE),
    set: (record, value) => data.setUint16(record + offset, value, LITTLE),
  }),
  Int32Array: (data, offset) => ({
    get: (record) => data.getInt32(record + offset, LITTLE),
    set: (record, value) => data.setInt32(record + offset, value, LITTLE),
  }),
  Uint32Array: (data, offset) => ({
    get: (record) => data.getUint32(record + offset, LITTLE),
    set: (record, value) => data.setUint32(record + offset, value, LITTLE),
  }),
  Float32Array: (data, offset) => ({
    get: (record) => data.getFloat32(record + offset, LITTLE),
    set: (record, value) => data.setFloat32(record + offset, value, LITTLE),
  }),
  Float64Array: (data, offset) => ({
    get: (record) => data.getFloat64(record + offset, LITTLE),
    set: (record, value) => data.setFloat64(record + offset, value, LITTLE),
  }),
};

export const isFieldType = (type: ArrayType): boolean => Object.hasOwn(FIELDS, type?.name);

export const bindField = (type: ArrayType, data: DataView, offset: number): Field => FIELDS[type.name](data, offset);
