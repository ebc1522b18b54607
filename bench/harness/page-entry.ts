import { type TimedRun, timeContender } from './timing.js';

let timed: TimedRun;

const pageApi = {
  async time(workload: string, contender: string): Promise<Pick<TimedRun, 'first' | 'warm' | 'checksum'>> {
    timed = await timeContender(workload, contender);
    return { first: timed.first, warm: timed.warm, checksum: timed.checksum };
  },

  repeat(ticks: number): void {
    for (let tick = 0; tick < ticks; tick++) timed.step();
  },
};

declare global {
  var benchmark: typeof pageApi;
}

globalThis.benchmark = pageApi;
