type Side = [workload: string, contender: string];

/** The target holds when `theirs` takes at least `atLeast` times as long as `ours`, or at most `atMost` times. */
export interface Target {
  label: string;
  ours: Side;
  theirs: Side;
  atLeast?: number;
  atMost?: number;
  metric?: 'p99Ms';
  /** Divides the ratio, where one side does more work. */
  per?: number;
}

export function lead(label: string, workload: string, peer: string, atLeast?: number, subject = 'framemem'): Target {
  return { label: `${label}: ${peer}`, ours: [workload, subject], theirs: [workload, peer], atLeast };
}
