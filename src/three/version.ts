import { REVISION } from 'three';

/** An object has culled itself since r186, but there `WebGPURenderer` leaks the attributes that a geometry replaces. */
const OLDEST_REVISION = 187;

/** Throws unless the installed three.js is one that the adapters can work with. */
export function requireSupportedThree(owner: string): void {
  if (Number.parseInt(REVISION, 10) >= OLDEST_REVISION) return;
  throw new Error(`${owner} needs three.js r${OLDEST_REVISION} or later, but r${REVISION} is installed.`);
}
