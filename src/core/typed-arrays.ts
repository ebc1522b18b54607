export type TypedArray =
  | Int8Array
  | Uint8Array
  | Uint8ClampedArray
  | Int16Array
  | Uint16Array
  | Int32Array
  | Uint32Array
  | Float32Array
  | Float64Array;

/** A typed array class, such as `Float32Array`. */
export interface ArrayType<View extends TypedArray = TypedArray> {
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
  new (buffer: ArrayBuffer, byteOffset: number, length: number): View;
  new (length: number): View;
  // TypeScript infers from the last signature, and this is the typed array classes' last.
  new (): View;
}

export const typeOf = <View extends TypedArray>(view: View): ArrayType<View> => view.constructor as ArrayType<View>;

/** BigInt arrays are left out: every read of one allocates. */
export const isArrayType = (type: ArrayType): boolean => type?.BYTES_PER_ELEMENT > 0 && !type.name.startsWith('Big');
