import { recordingChunks } from '../../profiler/index.js';
import { CommandError } from '../errors.js';
import { claimFolder, PREVIOUS_RECORDING_FILE, RECORDING_FILE, REPORT_FILE, writeOutput } from '../files.js';
import { analyse } from '../findings/findings.js';
import { measure } from '../measure/measure.js';
import { BUDGET_OPTIONS, numberOption, parseCommand, readAddress, readBudgets } from '../options.js';
import { Progress } from '../terminal/progress.js';
import { present } from './report.js';

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

/** The first Ctrl-C ends the run and keeps what it measured. The second ends the process. */
function watchInterrupts(): AbortSignal {
  const interrupt = new AbortController();
  const reason = new CommandError('The run was interrupted. Let it finish, or shorten it with --seconds.');
  let firstAtMs = Number.NaN;
  for (const signal of SIGNALS) {
    process.on(signal, () => {
      // npm passes on the Ctrl-C that the terminal has already sent, so one key press can arrive twice.
      if (performance.now() - firstAtMs > 500) throw reason;
      firstAtMs = performance.now();
      interrupt.abort(reason);
    });
  }
  return interrupt.signal;
}

export async function profile(args: string[]): Promise<number> {
  const { operands, values, out } = parseCommand('profile', args, ['a URL'], {
    ...BUDGET_OPTIONS,
    seconds: { type: 'string' },
    warmup: { type: 'string' },
    timeout: { type: 'string' },
    headed: { type: 'boolean' },
  });
  const settings = {
    url: readAddress(operands[0]),
    seconds: numberOption(values, 'seconds', 1, 600) ?? 10,
    warmupSeconds: numberOption(values, 'warmup', 0, 600) ?? 3,
    timeoutSeconds: numberOption(values, 'timeout', 1, 600) ?? 20,
    headed: values.headed === true,
  };
  const budgets = readBudgets(values);
  await claimFolder(out, [RECORDING_FILE, PREVIOUS_RECORDING_FILE, REPORT_FILE]);

  const progress = new Progress();
  const recording = await measure(settings, progress, watchInterrupts()).finally(() => progress.end());
  const path = await writeOutput(out, RECORDING_FILE, recordingChunks(recording), PREVIOUS_RECORDING_FILE);
  return present(analyse(recording, out), budgets, out, path);
}
