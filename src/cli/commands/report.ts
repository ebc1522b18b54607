import type { Budgets } from '../budgets.js';
import { CommandError, EXIT_OK, EXIT_OVER_BUDGET } from '../errors.js';
import { claimFolder, loadFindings, REPORT_FILE, writeOutput } from '../files.js';
import type { Findings } from '../findings/findings.js';
import { judge } from '../findings/gate.js';
import { reportPage } from '../html/report.js';
import { BUDGET_OPTIONS, parseCommand, readBudgets } from '../options.js';
import { summaryText } from '../terminal/summary.js';
import { asText } from '../terminal/text.js';

/** Writes the report, prints the summary and returns the exit code. Throws if the run cannot be judged. */
export async function present(findings: Findings, budgets: Budgets, out: string, also?: string): Promise<number> {
  const { checks, obstacle } = judge(findings, budgets);
  const path = await writeOutput(out, REPORT_FILE, await reportPage(findings, checks));
  console.log(summaryText(findings, checks));
  console.log(`\nWrote ${asText(also ? `${also} and ${path}` : path)}`);
  if (obstacle) throw new CommandError(obstacle);
  return checks.some(({ outcome }) => outcome === 'over') ? EXIT_OVER_BUDGET : EXIT_OK;
}

export async function report(args: string[]): Promise<number> {
  const { operands, values, out } = parseCommand('report', args, ['a recording'], BUDGET_OPTIONS);
  const budgets = readBudgets(values);
  const findings = await loadFindings(operands[0]);
  await claimFolder(out, [REPORT_FILE]);
  return present(findings, budgets, out);
}
