import { EXIT_OK } from '../errors.js';
import { COMPARISON_FILE, claimFolder, loadFindings, writeOutput } from '../files.js';
import { compareFindings } from '../findings/comparison.js';
import { comparisonPage } from '../html/comparison.js';
import { parseCommand } from '../options.js';
import { comparisonText } from '../terminal/comparison.js';
import { asText } from '../terminal/text.js';

export async function compare(args: string[]): Promise<number> {
  const { operands, out } = parseCommand('compare', args, ['a recording from before', 'one from after']);
  const comparison = compareFindings(await loadFindings(operands[0]), await loadFindings(operands[1]));
  await claimFolder(out, [COMPARISON_FILE]);
  const path = await writeOutput(out, COMPARISON_FILE, await comparisonPage(comparison));
  console.log(comparisonText(comparison));
  console.log(`\nWrote ${asText(path)}`);
  return EXIT_OK;
}
