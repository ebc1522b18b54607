import { mkdir, writeFile } from 'node:fs/promises';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { repoPath } from '../test/support/site.js';
import { drawChart } from './harness/chart.js';
import { RUNTIMES, type Runner } from './harness/runtimes.js';
import { detailTable, figure, hudTable, misses, RUNTIME_KEYS, RUNTIME_NAMES, ratioTables } from './harness/tables.js';
import type { Measurement, Result, Runtime } from './harness/workload.js';
import { measureHudCost } from './hud-cost.js';
import { WORKLOADS } from './workloads/index.js';

const USAGE = `Usage: npm run bench -- [FILTER...] [--runtime node|chromium] [--rounds N]
A filter is part of "workload/contender". Workloads: ${Object.keys(WORKLOADS).join(', ')}, hud.`;

function refuse(cause: string): never {
  console.error(`${cause}\n${USAGE}`);
  process.exit(2);
}

function readArguments(): { filters: string[]; runtimes: Runtime[]; rounds: number } {
  try {
    const options = { runtime: { type: 'string' }, rounds: { type: 'string', default: '3' } } as const;
    const { values, positionals } = parseArgs({ options, allowPositionals: true });
    const runtimes = RUNTIME_KEYS.filter((runtime) => runtime === (values.runtime ?? runtime));
    if (runtimes.length === 0) refuse(`There is no runtime "${values.runtime}".`);
    if (!/^[1-9]\d*$/.test(values.rounds)) refuse(`--rounds must be a whole number from 1, not "${values.rounds}".`);
    return { filters: positionals, runtimes, rounds: Number(values.rounds) };
  } catch (error) {
    return refuse((error as Error).message);
  }
}

type Job = Pick<Result, 'runtime' | 'workload' | 'contender'>;

function listJobs(runtime: Runtime, filters: string[]): Job[] {
  return Object.entries(WORKLOADS)
    .filter(([, { only = runtime }]) => only === runtime)
    .flatMap(([workload, { contenders }]) =>
      Object.keys(contenders).map((contender) => ({ runtime, workload, contender })),
    )
    .filter((job) => filters.length === 0 || filters.some((part) => `${job.workload}/${job.contender}`.includes(part)));
}

/** A contender that takes longer than this is not run again. */
const SLOW_MS = 12_000;

/** One workload's contenders take turns, so that a slow spell of the machine falls on all of them. */
async function measure(runner: Runner, jobs: Job[], rounds: number): Promise<Result[]> {
  const measurements = jobs.map((): Measurement[] => []);
  const slow = new Set<string>();
  for (let round = 0; round < Math.max(rounds, WORKLOADS[jobs[0].workload].leastRounds ?? 1); round++) {
    for (const [index, { workload, contender }] of jobs.entries()) {
      if (slow.has(contender)) continue;
      const start = performance.now();
      measurements[index].push(await runner.measure(workload, contender));
      if (performance.now() - start > SLOW_MS && !WORKLOADS[workload].leastRounds) slow.add(contender);
    }
  }
  return measurements.map((all, index) => {
    const median = all.toSorted((a, b) => a.warm.meanMs - b.warm.meanMs)[all.length >> 1];
    return { ...jobs[index], ...median, rounds: all.map(({ warm }) => warm) };
  });
}

function requireSameWork(result: Result, earlier: Result[]): void {
  const isCompared = ({ workload, contender }: Result): boolean =>
    workload === result.workload && !WORKLOADS[workload].yardsticks?.includes(contender);
  const other = isCompared(result) && earlier.find(isCompared);
  const { tolerance = 0 } = WORKLOADS[result.workload];
  if (other && !(Math.abs(other.checksum - result.checksum) <= tolerance * Math.abs(other.checksum))) {
    throw new Error(
      `${result.workload}: "${result.contender}" has the checksum ${result.checksum}, but "${other.contender}" has ${other.checksum}.`,
    );
  }
}

const { filters, runtimes, rounds } = readArguments();
const jobs = runtimes.flatMap((runtime) => listJobs(runtime, filters));
const measuresHud = runtimes.includes('chromium') && (filters.length === 0 || filters.includes('hud'));
if (jobs.length === 0 && !measuresHud) refuse(`Nothing matches ${filters.join(' or ')}.`);

const results: Result[] = [];
const machine = [`${cpus().length} ${process.arch} cores (${cpus()[0].model})`];
const usedRuntimes = new Set(jobs.map((job) => job.runtime));
for (const runtime of usedRuntimes) {
  const runner = await RUNTIMES[runtime]();
  machine.push(runner.version);
  try {
    for (const workload of Object.keys(WORKLOADS)) {
      const contenders = jobs.filter((job) => job.runtime === runtime && job.workload === workload);
      for (const result of contenders.length > 0 ? await measure(runner, contenders, rounds) : []) {
        requireSameWork(result, results);
        results.push(result);
        const cost = `${figure(result.warm.meanMs)} ms, ${figure(Math.round(result.heapBytesPerTick))} B`;
        console.log(`[${results.length}/${jobs.length}] ${runtime} ${workload}/${result.contender}: ${cost}`);
      }
    }
  } finally {
    await runner.close();
  }
}

if (measuresHud) console.log("Measuring the HUD's own cost");
const hud = measuresHud ? await measureHudCost() : [];

const details = [...usedRuntimes].map((runtime) => `### ${RUNTIME_NAMES[runtime]}\n\n${detailTable(results, runtime)}`);
const summary = [...ratioTables(results), ...(measuresHud ? [hudTable(hud)] : [])].join('\n\n');
await mkdir(repoPath('out/bench'), { recursive: true });
await writeFile(repoPath('out/bench/results.json'), JSON.stringify({ machine, rounds, results, hud }, undefined, 2));
await writeFile(repoPath('out/bench/results.md'), `${[summary, ...details].join('\n\n')}\n`);
await writeFile(repoPath('out/bench/chart.svg'), drawChart(results));
console.log(`\n${summary}\n\n${machine.join(', ')}. Wrote results.json, results.md and chart.svg to out/bench.`);
for (const miss of misses(results, hud)) console.log(`Off target: ${miss}`);
