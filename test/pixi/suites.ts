import { NEVER_OPTIMISE, onRenderer } from '../draw/rig.js';
import { container } from './container-suite.js';
import { drawing } from './drawing-suite.js';
import { optimisedGarbage, unoptimisedGarbage } from './garbage-suite.js';
import { resources } from './resources-suite.js';
import { sharedState } from './shared-state-suite.js';
import { tables } from './tables-suite.js';

/** Every test of Pixi in a browser. */
export function testPixi(options: Parameters<typeof onRenderer>[0]) {
  onRenderer(options, drawing, tables, container, optimisedGarbage, resources, sharedState);
  onRenderer({ ...options, jsFlags: NEVER_OPTIMISE }, unoptimisedGarbage);
}
