import type { Change, Comparison } from '../findings/comparison.js';
import { describeRun, locationOf } from '../findings/figures.js';
import { type Cell, line, noticeLines, section, table } from './text.js';

const MOST_FUNCTIONS = 8;
const STYLES = { better: 'green', worse: 'red', same: 'dim' } as const;

const cells = ({ label, before, after, change, direction }: Change): Cell[] => [
  label,
  before,
  after,
  [change, STYLES[direction]],
];

export function comparisonText({ before, after, verdict, unit, figures, functions, notices }: Comparison): string {
  const changed = functions.slice(0, MOST_FUNCTIONS).map((row): Cell[] => [...cells(row), [locationOf(row.it), 'dim']]);
  return [
    '',
    ...table('lll', [
      [['Before', 'bold'], before.source, [describeRun(before), 'dim']],
      [['After', 'bold'], after.source, [describeRun(after), 'dim']],
    ]),
    '',
    line(verdict),
    '',
    ...table('lrrl', [['', ['Before', 'bold'], ['After', 'bold']], ...figures.map(cells)]),
    ...section(`Bytes per ${unit} by function, the biggest changes first`, table('lrrll', changed)),
    ...noticeLines(notices),
  ].join('\n');
}
