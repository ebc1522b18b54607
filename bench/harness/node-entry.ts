import { measureGarbage } from 'framemem/testing';
import { WORKLOADS } from '../workloads/index.js';
import { timeContender } from './timing.js';
import { garbageTicks, type Measurement } from './workload.js';

const [workload, contender] = process.argv.slice(2);
const { step, ...timed } = await timeContender(workload, contender);
const { heapBytesPerCall, collections } = measureGarbage(step, {
  warmupCalls: 1,
  calls: garbageTicks(WORKLOADS[workload]),
});
console.log(JSON.stringify({ ...timed, heapBytesPerTick: heapBytesPerCall, collections } satisfies Measurement));
