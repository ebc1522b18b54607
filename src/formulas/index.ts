export type { FormulaHandle, FormulaRow, RowOf } from '../core/formulas/typed/rows.js';
export * from './maths.js';
export * from './rows.js';
