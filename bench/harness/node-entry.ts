import { measureGarbage } from 'framemem/testing';
import { timeContender } from './timing.js';
import type { Measurement } from './workload.js';

const [workload, contender] = process.argv.slice(2);
const { step, warmTicks, ...timed } = await timeContender(workload, contender);
const { heapBytesPerCall, collections } = measureGarbage(step, { warmupCalls: 1, calls: warmTicks });
console.log(JSON.stringify({ ...timed, heapBytesPerTick: heapBytesPerCall, collections } satisfies Measurement));
