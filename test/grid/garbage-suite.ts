import type * as Core from 'framemem';
import { expect, test } from 'vitest';
import { KINDS, workOf } from './page/work.js';
import { steadyBytesPerCall } from './steady-bytes.js';

const bytesPerCall = (step) => steadyBytesPerCall(step, 1000);

/** Each build needs its own test file: in one process, the work's call sites would see two of everything. */
export function testGridGarbage(core: typeof Core) {
  test('control: viewing an answer is garbage', () => {
    expect(bytesPerCall(workOf(core, 'SIMD').control)).toBeGreaterThan(8);
  });

  test.each(Object.keys(KINDS))('every call, with computed floats and killed rows (%s)', (kind) => {
    const { work, digest, backend } = workOf(core, kind);
    expect(backend).toBe(KINDS[kind].backend);
    const bytes = Object.entries(work).map(([name, step]) => [name, bytesPerCall(step)]);
    expect(bytes.filter(([, perCall]) => perCall > 8)).toEqual([]);
    expect(digest[0]).not.toBe(0);
  });
}
