import type { Changes } from '../changes.js';
import type { ListPart } from '../parts/list-part.js';
import type { Table } from '../tables.js';
import type { PartTable } from './level-tables.js';
import { type Matches, matchNamesakes, unmatchable } from './match-tables.js';
import type { FileTable } from './saved-tables.js';

export const isUnnamedList = ({ kind, name }: Table): boolean => kind === 'List' && name === '';

/** Lists without a name, and the highest serial among those that were made as their level was built. */
export interface UnnamedLists<Of> {
  readonly lists: readonly Of[];
  readonly built: number;
}

/**
 * A game may make such lists as it goes, so their number need not be the same. Those that were made with the level can
 * still be matched, if there are as many. The others must not matter: the level's are left unmatched, to be emptied.
 */
export function matchUnnamedLists(
  saved: UnnamedLists<FileTable>,
  level: UnnamedLists<PartTable>,
  changes: Changes,
): Matches<PartTable, FileTable> {
  const omitted = saved.lists[0]?.omittedNamesakes ?? 0;
  const madeWithLevel = <Of extends Table>({ lists, built }: UnnamedLists<Of>): Of[] =>
    lists.filter(({ serial }) => serial <= built);
  const choices: [readonly FileTable[], readonly PartTable[]][] = [
    [saved.lists, level.lists],
    [madeWithLevel(saved), madeWithLevel(level)],
  ];
  const [from = [], to = []] = choices.find(([a, b]) => a.length > 0 && a.length + omitted === b.length) ?? [];
  const isFilled = ({ part }: PartTable): boolean => (part.saveable as ListPart).wasFilledAtBuild;
  const rest = saved.lists.slice(from.length);
  if (rest.some(({ holdsData }) => holdsData) || (rest.length > 0 && level.lists.slice(to.length).some(isFilled))) {
    throw unmatchable(saved.lists, level.lists, changes);
  }
  return from.length > 0 ? matchNamesakes(from, to, changes) : new Map();
}
