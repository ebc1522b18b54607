declare module 'typedarray-pool' {
  const pool: {
    mallocFloat32(length: number): Float32Array;
    freeFloat32(array: Float32Array): void;
  };
  export default pool;
}
