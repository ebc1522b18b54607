import { EXIT_OK } from '../errors.js';
import { COMPARED_FILES, COMPARISON_FILE, claimFolder, loadFindings, writeOutput } from '../files.js';
import { compareFindings } from '../findings/comparison.js';
import { comparisonPage } from '../html/comparison.js';
import { reportPage } from '../html/report.js';
import { parseCommand } from '../options.js';
import { comparisonText } from '../terminal/comparison.js';
import { asText } from '../terminal/text.js';

export async function compare(args: string[]): Promise<number> {
  const { operands, out } = parseCommand('compare', args, ['a recording from before', 'one from after']);
  const sides = [await loadFindings(operands[0]), await loadFindings(operands[1])];
  const comparison = compareFindings(sides[0], sides[1]);
  await claimFolder(out, [COMPARISON_FILE, ...COMPARED_FILES]);
  // A report beside a recording may be missing, or be replaced by the next run, so the comparison has its own.
  for (const [side, name] of COMPARED_FILES.entries()) await writeOutput(out, name, await reportPage(sides[side], []));
  const path = await writeOutput(out, COMPARISON_FILE, await comparisonPage(comparison, COMPARED_FILES));
  console.log(comparisonText(comparison));
  console.log(`\nWrote ${asText(path)}`);
  return EXIT_OK;
}
