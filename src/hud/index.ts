export { attachHud, type Hud, type HudOptions } from './attach.js';
export type { HudCorner } from './host.js';
