import type { SavedArrays } from '../../../core/arena/saveable.js';
import { unmatchable } from '../../../core/snapshots/errors.js';
import { withoutSerial } from '../../names.js';
import type { WorldState } from '../../world-state.js';
import { columnFields, isPoolSetting, poolFields, tableOf } from '../layout.js';

/** The stores and pools that have these fields, by the label that they share. */
function namesakesAmong(fields: Iterable<string>): Map<string, Set<string>> {
  const byLabel = new Map<string, Set<string>>();
  for (const field of fields) {
    const table = tableOf(field);
    if (!table) continue;
    const label = `${table.kind} "${withoutSerial(table.name)}"`;
    byLabel.set(label, (byLabel.get(label) ?? new Set<string>()).add(table.name));
  }
  return byLabel;
}

/** Stores or pools of one name are known by their order, which means nothing among another number of them. */
export function requireSameNamesakes(world: WorldState, saved: SavedArrays): void {
  const present = namesakesAmong([...poolFields(world), ...columnFields(world)].map(({ name }) => name));
  const all = namesakesAmong(saved.keys());
  const filled = [...saved.keys()].filter((field) => saved.get(field)?.length && !isPoolSetting(field));
  for (const label of namesakesAmong(filled).keys()) {
    const [savedCount = 0, count = 0] = [all.get(label)?.size, present.get(label)?.size];
    if (count > 0 && count !== savedCount) throw unmatchable(label, savedCount, count);
  }
}
