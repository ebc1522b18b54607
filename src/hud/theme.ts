/** Blue, amber and violet, with no meaning on red or green. Each state also has its own shape, place or word. */
export const COLORS = {
  panel: '#0d1117',
  well: '#151b25',
  line: '#2a3342',
  text: '#e8eef7',
  muted: '#97a4b8',
  calm: '#58a6ff',
  calmDim: '#2c5f9e',
  heap: '#7c63ad',
  warn: '#ffb83d',
  warnDim: '#a8762a',
  gc: '#d9b3ff',
} as const;

/** The graph's lanes, top to bottom, in CSS pixels. */
export const LANES = { flags: 10, time: 66, gc: 16, heap: 42 } as const;
export const GRAPH_HEIGHT = LANES.flags + LANES.time + LANES.gc + LANES.heap;
export const FONT = 'system-ui, "Segoe UI", Roboto, "Helvetica Neue", sans-serif';
