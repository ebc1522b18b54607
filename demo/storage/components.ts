/** The bitECS components of ships and pickups. Each storage makes its own stores from these columns. */
export const COMPONENT_COLUMNS = {
  Position: { x: Int32Array, y: Int32Array },
  Velocity: { x: Int32Array, y: Int32Array },
  Player: { reload: Int32Array, missileReload: Int32Array, shield: Int32Array, respawn: Int32Array },
  Enemy: {
    kind: Int32Array,
    serial: Int32Array,
    age: Int32Array,
    health: Int32Array,
    flash: Int32Array,
    /** 1 flies the kind's path as written, and -1 its mirror image. */
    side: Int32Array,
    drop: Int32Array,
    /** A boss's attack, and for how many ticks it has lasted. */
    stage: Int32Array,
    stageAge: Int32Array,
  },
  Pickup: { frame: Int32Array, age: Int32Array },
};

type AllColumns = typeof COMPONENT_COLUMNS;

export type ComponentName = keyof AllColumns;
export type Store<Name extends ComponentName> = { readonly [Column in keyof AllColumns[Name]]: Int32Array };
export type Components = { readonly [Name in ComponentName]: Store<Name> };

export const MAX_ENEMIES = 64;
export const MAX_PICKUPS = 256;
export const MAX_ENTITIES = 1 + MAX_ENEMIES + MAX_PICKUPS;
