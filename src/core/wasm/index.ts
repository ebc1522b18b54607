export type { Code } from './code.js';
export * from './control.js';
export * from './instructions.js';
export { LazyModule } from './lazy-module.js';
export type { Declare, Local, WasmFunction } from './module.js';
