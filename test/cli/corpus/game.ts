/** Where the pages keep what they make, so that V8 cannot remove it. */
export const kept = new Array(1024).fill(null);

/**
 * Calls `frame` once a refresh. V8 optimises by how often a function has run, so `earlierFrames` decides whether the
 * page is measured as just loaded (0), after ten seconds (700) or after minutes (4,000).
 */
export function run(frame: () => void, earlierFrames = 700) {
  const next = () => {
    requestAnimationFrame(frame);
    requestAnimationFrame(next);
  };
  for (let count = 0; count < earlierFrames; count++) frame();
  requestAnimationFrame(next);
}
