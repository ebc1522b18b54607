export type { Allocator, AllocatorOperation } from './allocators/allocator.js';
export { BlockPool, type BlockPoolOptions, type LiveBlock } from './allocators/block-pool.js';
export { defaultAllocator, withAllocator } from './allocators/default-allocator.js';
export { heapAllocator } from './allocators/heap-allocator.js';
export { type ScopeBody, Scratch, type ScratchOptions, withScope } from './allocators/scratch.js';
export { Arena } from './arena/arena.js';
export type { ArenaOptions, CheckOptions } from './arena/options.js';
export { type CallSite, CallSiteTracker } from './checked/call-site-tracker.js';
export { POISON } from './checked/poison.js';
export type { Field } from './containers/fields.js';
export { List } from './containers/list.js';
export { padding, Struct, type StructFields, type StructLayout, type StructOptions } from './containers/struct.js';
export { TextBuilder } from './containers/text-builder.js';
export { LifetimeError, MemoryCorruptionError, OutOfMemoryError, UnsupportedOperationError } from './errors.js';
export { FrameMemory, type FrameMemoryOptions } from './frame-memory.js';
export type { Gauge, GaugeKind } from './gauge.js';
export {
  addConstant,
  addScaled,
  collectWithin,
  countDown,
  type FloatColumn,
  kernelBackend,
  killOutside,
  multiplyConstant,
} from './kernels/kernels.js';
export { NONE } from './numbers.js';
export { FrameObjects, type FrameObjectsOptions } from './objects/frame-objects.js';
export { ObjectPool, type ObjectPoolOptions } from './objects/object-pool.js';
export { type Handle, HandleArray, NO_HANDLE, type Row } from './pool/handle.js';
export { Pool, type PoolOptions } from './pool/pool.js';
export type { ColumnName, Columns, Schema } from './pool/schema.js';
export type { ArrayType, TypedArray } from './typed-arrays.js';
