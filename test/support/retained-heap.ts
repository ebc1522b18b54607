import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

setFlagsFromString('--expose-gc');
const collect = runInNewContext('gc');

/** The heap bytes that survive a full collection. */
export function retainedHeapBytes() {
  collect();
  collect();
  return getHeapStatistics().used_heap_size;
}
