import type { Arena } from '../arena/arena.js';
import { LevelArena } from '../arena/level-arena.js';
import { pinned } from '../pinned.js';
import type { ArrayType } from '../typed-arrays.js';

/** One field of a struct. `record` is the byte offset of a record; `NONE` or `undefined` is a `RangeError`. */
export interface Field<Value extends number = number> {
  get(record: number): Value;
  set(record: number, value: Value): void;
}

interface BindableField extends Field {
  bind(data: DataView): void;
}

const refuse = /* @__PURE__ */ pinned((record: number): never => {
  throw new RangeError(`A struct field needs the offset of a record, not ${record}. Did a tryAlloc() find no room?`);
});

/** A `DataView` would read `undefined` and NaN as 0. */
const requireRecord = (record: number): number => (record >>> 0 === record ? record : refuse(record));

// V8 keeps type feedback for each function literal, so each element type has its own. One shared pair would go
// megamorphic and box every float.
// V8 always inlines up to 27 bytes of bytecode; past that, a busy caller would box its floats. So `data` starts at the
// field, the check comes in as a parameter, and `true`, for little-endian, has no name.
const FIELDS: Record<string, (data: DataView, at: typeof requireRecord) => BindableField> = {
  Int8Array: (data, at) => ({
    get: (record) => data.getInt8(at(record)),
    set: (record, value) => data.setInt8(at(record), value),
    bind: (fresh) => (data = fresh),
  }),
  Uint8Array: (data, at) => ({
    get: (record) => data.getUint8(at(record)),
    set: (record, value) => data.setUint8(at(record), value),
    bind: (fresh) => (data = fresh),
  }),
  Int16Array: (data, at) => ({
    get: (record) => data.getInt16(at(record), true),
    set: (record, value) => data.setInt16(at(record), value, true),
    bind: (fresh) => (data = fresh),
  }),
  Uint16Array: (data, at) => ({
    get: (record) => data.getUint16(at(record), true),
    set: (record, value) => data.setUint16(at(record), value, true),
    bind: (fresh) => (data = fresh),
  }),
  Int32Array: (data, at) => ({
    get: (record) => data.getInt32(at(record), true),
    set: (record, value) => data.setInt32(at(record), value, true),
    bind: (fresh) => (data = fresh),
  }),
  Uint32Array: (data, at) => ({
    get: (record) => data.getUint32(at(record), true),
    set: (record, value) => data.setUint32(at(record), value, true),
    bind: (fresh) => (data = fresh),
  }),
  Float32Array: (data, at) => ({
    get: (record) => data.getFloat32(at(record), true),
    set: (record, value) => data.setFloat32(at(record), value, true),
    bind: (fresh) => (data = fresh),
  }),
  Float64Array: (data, at) => ({
    get: (record) => data.getFloat64(at(record), true),
    set: (record, value) => data.setFloat64(at(record), value, true),
    bind: (fresh) => (data = fresh),
  }),
};

/** V8 notes what a function meets only after it has run a few times. */
const CALLS_UNTIL_FEEDBACK = 32;

/** Each arena's accessors, by type and offset, so that asking again in every level piles nothing up. */
const made = /* @__PURE__ */ new WeakMap<Arena, Map<string, Field>>();

export const isFieldType = (type: ArrayType): boolean => Object.hasOwn(FIELDS, type?.name);

/**
 * What an accessor has inlined counts against its 27 bytes. Once it has met two checks it inlines neither, while a caller
 * that inlines the accessor still knows which one it has.
 */
function keepAccessorsSmall(type: ArrayType): void {
  const { get, set } = FIELDS[type.name](new DataView(new ArrayBuffer(8)), () => 0);
  for (let call = 0; call < CALLS_UNTIL_FEEDBACK; call++) set(0, get(0));
}

function bindField(arena: Arena, type: ArrayType, offset: number): Field {
  keepAccessorsSmall(type);
  const start = Math.min(offset, arena.u8.length);
  const dataOf = (): DataView => new DataView(arena.buffer, arena.byteOffset + start, arena.u8.length - start);
  const { get, set, bind } = FIELDS[type.name](dataOf(), requireRecord);
  if (arena instanceof LevelArena) arena.onRenewal.push(() => bind(dataOf()));
  return { get, set };
}

/** The accessor for the field at `offset` in the records of `arena`. It follows a level into fresh memory. */
export function fieldOf(arena: Arena, type: ArrayType, offset: number): Field {
  const fields = made.get(arena) ?? new Map<string, Field>();
  const key = `${type.name} ${offset}`;
  const field = fields.get(key) ?? bindField(arena, type, offset);
  made.set(arena, fields.set(key, field));
  return field;
}
