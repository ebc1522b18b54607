import { REVISION } from 'three';

/** The first that lets an object cull itself. */
const OLDEST_REVISION = 186;

/** Throws unless the installed three.js is one that the adapters can work with. */
export function requireSupportedThree(owner: string): void {
  if (Number.parseInt(REVISION, 10) >= OLDEST_REVISION) return;
  throw new Error(`${owner} needs three.js r${OLDEST_REVISION} or later, but r${REVISION} is installed.`);
}
