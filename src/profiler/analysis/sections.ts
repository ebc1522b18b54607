import type { Recording } from '../recording.js';
import { firstSectionOf, withinFrames } from '../search.js';

/** The calls of one section, under one chain of enclosing sections. */
export interface SectionTotal {
  name: string;
  /** The enclosing sections' names and its own, joined by " > ". */
  path: string;
  depth: number;
  calls: number;
  totalMs: number;
  /** Without the sections inside it. */
  selfMs: number;
}

interface Node extends SectionTotal {
  children: Map<number, Node>;
}

const createNode = (name: string, path: string, depth: number): Node => ({
  name,
  path,
  depth,
  calls: 0,
  totalMs: 0,
  selfMs: 0,
  children: new Map(),
});

const flatten = ({ children }: Node): SectionTotal[] =>
  [...children.values()].flatMap((node) => {
    const { name, path, depth, calls, totalMs, selfMs } = node;
    return [{ name, path, depth, calls, totalMs, selfMs: Math.max(0, selfMs) }, ...flatten(node)];
  });

/** Adds up the sections of the frames from `from` to before `to`. Each one is followed by those inside it. */
export function sectionTotals(recording: Recording, from = 0, to = recording.frames.count): SectionTotal[] {
  const { sections, sectionNames } = recording;
  const chain = [createNode('', '', -1)];
  const end = firstSectionOf(recording, withinFrames(recording, to));
  for (let row = firstSectionOf(recording, withinFrames(recording, from)); row < end; row++) {
    const depth = Math.min(sections.depth[row], chain.length - 1);
    const parent = chain[depth];
    let node = parent.children.get(sections.name[row]);
    if (!node) {
      const name = sectionNames[sections.name[row]];
      node = createNode(name, depth > 0 ? `${parent.path} > ${name}` : name, depth);
      parent.children.set(sections.name[row], node);
    }
    const durationMs = sections.endMs[row] - sections.startMs[row];
    node.calls++;
    node.totalMs += durationMs;
    node.selfMs += durationMs;
    parent.selfMs -= durationMs;
    chain[depth + 1] = node;
  }
  return flatten(chain[0]);
}
