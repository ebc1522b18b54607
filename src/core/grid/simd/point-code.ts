// The queries around a point. They gain little from WebAssembly but this: it boxes no float, not even in the first ticks.

import { NONE } from '../../numbers.js';
import { ROW_ALIVE } from '../../pool/rows.js';
import {
  block,
  brIf,
  type Code,
  doWhile,
  f64,
  i32,
  select,
  v128,
  type WasmFunction,
  when,
  whileTrue,
} from '../../wasm/index.js';
import { BatchCode } from './batch-code.js';
import { ExactCode } from './exact-code.js';
import { RunsCode, type Visit } from './runs-code.js';
import { add, bytesOf, kernel, SLOT_BYTES } from './variables.js';
import { addressOf, BATCH_LENGTH, doubleArgument } from './workspace.js';

const measureEach =
  (exact: ExactCode, then: Code): Visit =>
  (from, to) =>
    whileTrue(i32.lt_u(from, to), [exact.measure(v128.load(from)), then, add(from, SLOT_BYTES)]);

/** `ScalarSearch.seekAround` for the probe. Returns 0, with an empty batch, if the rows might not fit it. */
export const withinCode = (hasRadii: boolean): WasmFunction =>
  kernel({ parameters: 0, returns: true }, (variables) => {
    const batch = new BatchCode(variables);
    const runs = new RunsCode(variables);
    const exact = new ExactCode(variables);
    const isDone = variables.integer();
    const keepIfWithin = [
      i32.store(batch.nextFound, exact.row),
      add(batch.written, bytesOf(exact.isWithin(hasRadii ? exact.radius : f64.const(0)))),
    ];
    const seek = block((stop) => [
      runs.visitAround(exact.centre, exact.distance, f64.const(0), runs.firstLarge, (from, to) => [
        brIf(stop, batch.overflows(i32.shr_u(i32.sub(to, from), 2), BATCH_LENGTH)),
        measureEach(exact, keepIfWithin)(from, to),
      ]),
      batch.settle,
      isDone.set(1),
    ]);
    return [exact.centre.set(v128.load(addressOf('probeX'))), seek, batch.report, isDone];
  });

/** `ScalarSearch.nearest`. */
export const nearestCode = (hasRadii: boolean): WasmFunction =>
  kernel({ parameters: 0, returns: true }, (variables) => {
    const runs = new RunsCode(variables);
    const exact = new ExactCode(variables);
    const infinity = f64.const(Number.POSITIVE_INFINITY);
    const radius = hasRadii ? exact.radius : f64.const(0);
    const nearest = variables.integer(NONE);
    const leastGap = variables.double(infinity);
    const distance = variables.double(f64.div(f64.const(0.5), doubleArgument('cellsPerUnit')));
    const gap = variables.double();

    // As unsigned, `NONE` is above every row.
    const isNearer = i32.or(f64.lt(gap, leastGap), i32.and(f64.eq(gap, leastGap), i32.lt_u(exact.row, nearest)));
    const isAlive = i32.eq(i32.load8_u(i32.add(variables.argument('rowStates'), exact.row)), ROW_ALIVE);
    const keepIfNearer = when(exact.isWithin(radius), [
      gap.set(f64.sub(select(f64.const(0), f64.sqrt(exact.squared), f64.eq(radius, infinity)), radius)),
      when(isNearer, when(isAlive, [nearest.set(exact.row), leastGap.set(gap)])),
    ]);
    const look = runs.visitAround(
      exact.centre,
      f64.min(distance, exact.distance),
      f64.const(0),
      runs.firstLarge,
      measureEach(exact, keepIfNearer),
    );
    const mayBeNearer = i32.and(f64.gt(leastGap, distance), f64.lt(distance, exact.distance));
    const goesOn = variables.integer();
    return [
      exact.centre.set(v128.load(addressOf('probeX'))),
      doWhile(
        [
          look,
          goesOn.set(i32.and(i32.eqz(runs.coversAll), mayBeNearer)),
          distance.set(f64.min(f64.add(distance, distance), leastGap)),
        ],
        goesOn,
      ),
      nearest,
    ];
  });
