export type { Code } from './code.js';
export * from './control.js';
export * from './instructions.js';
export { LazyModule } from './lazy-module.js';
export { call, type Declare, type Local, type Signature, type WasmFunction } from './module.js';
