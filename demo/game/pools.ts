import { type Arena, HandleArray, Pool } from 'framemem';
import { MOTION } from './motion.js';

/** Things that are many and all alike are rows of a pool. A capacity costs nothing until it is used. */
export function createPools(arena: Arena) {
  return {
    /** The enemies' fire. */
    bullets: new Pool(arena, {
      name: 'bullets',
      capacity: 8192,
      // `curve` is in radians a tick.
      columns: {
        ...MOTION,
        rotation: Float32Array,
        curve: Float32Array,
        gravity: Float32Array,
        radius: Float32Array,
        frame: Uint8Array,
      },
      // Overlapping bullets would flicker if a sweep changed which is on top.
      keepOrder: true,
    }),

    /** The player's bolts and missiles. */
    shots: new Pool(arena, {
      name: 'shots',
      capacity: 256,
      columns: {
        ...MOTION,
        rotation: Float32Array,
        frame: Uint8Array,
        target: HandleArray,
      },
    }),

    shockWaves: new Pool(arena, {
      name: 'shock waves',
      capacity: 16,
      columns: { x: Int16Array, y: Int16Array, radius: Int16Array, damage: Uint8Array },
    }),

    /** The enemies that have yet to come. */
    arrivals: new Pool(arena, {
      name: 'arrivals',
      capacity: 256,
      columns: { tick: Int32Array, kind: Uint8Array, x: Int16Array, drop: Uint8Array },
    }),
  };
}
