// Lengths are in pixels, and times in ticks. A radius reaches to an enemy's centre.

export const HORDE = 5000;
/** In each tick, this many plus the player's level arrive, while there is room. */
export const ARRIVALS = 2;
/** Each enemy arrives with this much more of its kind's health than the one before. */
export const TOUGHENING = 1 / 40_000;
/** Enemies arrive out of sight: on the tiles that come between these places in the order of their distance from the player. */
export const NEAREST_ARRIVAL = 1800;
export const FARTHEST_ARRIVAL = 3200;

// By kind: bat, ghoul, brute.
export const SPEED = Float32Array.of(1.7, 1.2, 0.9);
export const HEALTH = Int16Array.of(12, 30, 120);
export const KNOCKBACK = Float32Array.of(7, 6, 2);
export const BITE = Uint8Array.of(1, 2, 4);
export const EXPERIENCE = Uint8Array.of(1, 2, 8);
/** The kinds take turns in this order. */
export const ROSTER = Uint8Array.of(0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 2);
export const ROSTER_MASK = ROSTER.length - 1;

/** Enemies that are nearer than this push each other apart. */
export const SPACING = 14;
/** The share of the way to its wanted velocity that an enemy goes in a tick. */
export const AGILITY = 0.2;
export const STIFFNESS = 0.08;
/** Bounds the push between two enemies that are nearly at one point. */
export const SOFTNESS = 16;
/** Less than a wall's thickness, so nothing is shoved through one. */
export const LONGEST_STEP = 12;

export const BITE_RADIUS = 15;
export const PLAYER_SPEED = 2.6;
export const PLAYER_HEALTH = 4000;
export const TOP_LEVEL = 10;
/** The next level takes this much experience in all, times the square of the present one. */
export const LEVEL_EXPERIENCE = 150;

export const AURA_TICKS = 30;
export const AURA_RADIUS = 87;
export const AURA_DAMAGE = 4;

export const SIGHT = 320;
export const GUN_TICKS = 6;
export const SHOT_SPREAD = 0.09;
export const SHOT_SPEED = 40;
export const SHOT_RADIUS = 9;
export const SHOT_TICKS = 14;
export const SHOT_HITS = 4;
export const SHOT_DAMAGE = 7;

export const VOLLEY_TICKS = 30;
export const MISSILE_SPEED = 6;
export const MISSILE_AGILITY = 0.08;
export const MISSILE_TICKS = 120;
export const FUSE_RADIUS = 14;
export const BLAST_RADIUS = 31;
export const BLAST_DAMAGE = 22;

export const GEM_TICKS = 600;
export const GEM_SPEED = 7;
export const MAGNET_RADIUS = 170;

export const SPARKS_PER_DEATH = 16;
export const SPARKS_PER_BLAST = 24;
export const SPARK_TICKS = 30;
export const SPARK_SPEED = 3;
export const SPARK_DRAG = 0.92;
export const DIGIT_TICKS = 24;
export const DIGIT_WIDTH = 7;
