import './rule.js';

export function count(totals: Int32Array) {
  'use formula';
  totals[0] += 1;
}
