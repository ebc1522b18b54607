import type { Textures } from 'phaser';
import type { Rows, Schema } from '../core/index.js';
import type { SpriteColumns } from '../draw/sprite-roles.js';

export interface LookOptions {
  /** A texture or its key. It may have several source images, as a multi-atlas has. */
  texture: string | Textures.Texture;
  /** The names of the frames for the `frame` column to index. By default, all of the texture's, in its order. */
  frames?: readonly (string | number)[];
  /** The point of a frame that sits at the row's position, from 0 to 1. As for an `Image`, its pivot or else 0.5. */
  origin?: number | { x: number; y: number };
}

export interface PoolSpritesOptions<Of extends Schema, Table extends Rows<Of> = Rows<Of>> extends LookOptions {
  /** The table to draw: a `Pool`, a view of an entity pool, or any other `Rows`. */
  pool: Table & Rows<Of>;
  columns: SpriteColumns<NoInfer<Of>>;
  pools?: undefined;
}

/** One of several tables. What it leaves out of its look comes from the options beside `pools`. */
export interface SpriteTable<Of extends Schema> extends Partial<LookOptions> {
  pool: Rows<Of>;
  columns: SpriteColumns<NoInfer<Of>>;
}

export interface MultiPoolSpritesOptions<Each extends readonly Schema[]> extends Partial<LookOptions> {
  /** Several tables to draw in one order. */
  pools: { readonly [Index in keyof Each]: SpriteTable<Each[Index]> };
}

export const OPTION_NAMES = ['pool', 'pools', 'columns', 'texture', 'frames', 'origin'] as const;
