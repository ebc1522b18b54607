import { Snapshot } from 'framemem';
import { newMemory } from './game.js';

/** The bytes of a level that `build` makes, and may return options for. */
export function bytesOf(build, optionsFor = () => ({})) {
  const { level } = newMemory();
  const snapshot = new Snapshot(level, optionsFor(build(level)));
  snapshot.save();
  return snapshot.toBytes();
}

/** Loads bytes into a level that `build` makes, and returns what that returned. */
export function load(bytes, build, options?) {
  const { level } = newMemory();
  const built = build(level);
  const snapshot = new Snapshot(level);
  snapshot.fromBytes(bytes, options);
  snapshot.restore();
  return built;
}

/** Builds one level, saves it, and loads the bytes into another. */
export const carry = (buildOld, buildNew, options?) => load(bytesOf(buildOld), buildNew, options);

/** The options that a refusal shows, as a user would paste them. */
export function remediesOf(attempt) {
  try {
    attempt();
  } catch ({ message }) {
    const lines = message.match(/\{ rename: \{.*?\} \}|\{ drop: \[.*?\] \}/g) ?? [];
    return Object.fromEntries(lines.map((line) => [line.split(/\W+/)[1], new Function(`return ${line}`)()]));
  }
}
