/** A snapshot's bytes are damaged, or do not fit this level. Nothing was changed. */
export class SnapshotError extends Error {
  override name = 'SnapshotError';
}

export const impossibleState = (owner: string): SnapshotError =>
  new SnapshotError(`The bytes are damaged: what they hold for ${owner} is not a possible state.`);

export const layoutChanged = (data: string, advice = ''): SnapshotError =>
  new SnapshotError(
    `The bytes hold ${data}, whose offsets would mean something else here: the level is laid out differently. Load ` +
      'into one that was just built, with the same sizes, order and checked mode as the saved one. What must survive a ' +
      `game update belongs in a named pool or list.${advice}`,
  );
