export { attachHud, type Hud, type HudCorner, type HudOptions } from './attach.js';
