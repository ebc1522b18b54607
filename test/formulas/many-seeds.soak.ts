// The random formulas and the accuracy sweeps, many times over.

process.env.FORMULA_RUNS ??= '5000';
process.env.FORMULA_SAMPLES ??= '2000000';

await import('./agreement.test.js');
await import('./reach-agreement.test.js');
await import('./whole-numbers.test.js');
await import('./functions.test.js');
