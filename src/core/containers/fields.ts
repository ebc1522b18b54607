import type { ArrayType } from '../typed-arrays.js';

/** One field of a struct. `record` is the byte offset of a record. */
export interface Field<Value extends number = number> {
  get(record: number): Value;
  set(record: number, value: Value): void;
}

// V8 keeps type feedback for each function literal, so each element type has its own. One shared pair would go
// megamorphic and box every float.
// `true` is little-endian, as typed arrays are wherever WebAssembly runs. A named constant would take each accessor past
// the 27 bytes of bytecode that V8 always inlines, and a busy caller would then box its floats.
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
    get: (record) => data.getInt16(record + offset, true),
    set: (record, value) => data.setInt16(record + offset, value, true),
  }),
  Uint16Array: (data, offset) => ({
    get: (record) => data.getUint16(record + offset, true),
    set: (record, value) => data.setUint16(record + offset, value, true),
  }),
  Int32Array: (data, offset) => ({
    get: (record) => data.getInt32(record + offset, true),
    set: (record, value) => data.setInt32(record + offset, value, true),
  }),
  Uint32Array: (data, offset) => ({
    get: (record) => data.getUint32(record + offset, true),
    set: (record, value) => data.setUint32(record + offset, value, true),
  }),
  Float32Array: (data, offset) => ({
    get: (record) => data.getFloat32(record + offset, true),
    set: (record, value) => data.setFloat32(record + offset, value, true),
  }),
  Float64Array: (data, offset) => ({
    get: (record) => data.getFloat64(record + offset, true),
    set: (record, value) => data.setFloat64(record + offset, value, true),
  }),
};

export const isFieldType = (type: ArrayType): boolean => Object.hasOwn(FIELDS, type?.name);

export const bindField = (type: ArrayType, data: DataView, offset: number): Field => FIELDS[type.name](data, offset);
