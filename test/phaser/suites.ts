import { onRenderer } from '../draw/rig.js';
import { drawing } from './drawing-suite.js';
import { mistakes, resources } from './resources-suite.js';
import { scenes } from './scene-suite.js';

/** The last suite breaks off a frame, and so spoils the page. */
export const testPhaser = (options: Parameters<typeof onRenderer>[0]) =>
  onRenderer(options, drawing, scenes, resources, mistakes);
