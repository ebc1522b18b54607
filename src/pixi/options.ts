import { Container, type ContainerOptions, type PointData, type Texture } from 'pixi.js';
import type { Rows, Schema } from '../core/index.js';
import { requireKnownOptions } from '../core/options.js';
import type { SpriteColumns } from '../draw/sprite-roles.js';

interface LookOptions {
  /** One texture, or the frames for the `frame` column to index. A `PoolSprites` can use 15 atlas pages in all. */
  texture: Texture | readonly Texture[];
  /** The point of a frame that sits at the row's position, from 0 to 1. As for a `Sprite`, the frame's own or else 0. */
  anchor?: number | PointData;
}

interface ViewOptions extends Omit<ContainerOptions, 'children'> {
  roundPixels?: boolean;
}

export interface PoolSpritesOptions<Of extends Schema, Table extends Rows<Of> = Rows<Of>>
  extends LookOptions,
    ViewOptions {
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

export interface MultiPoolSpritesOptions<Each extends readonly Schema[]> extends Partial<LookOptions>, ViewOptions {
  /** Several tables to draw in one order. */
  pools: { readonly [Index in keyof Each]: SpriteTable<Each[Index]> };
}

const OWN_OPTIONS = 'pool pools texture columns anchor roundPixels';

/** Container options that a container may lack as properties, at least until a renderer has started. */
const LATE_OPTIONS = `cursor eventMode interactive interactiveChildren hitArea boundsArea accessible accessibleTitle
  accessibleHint accessibleType accessiblePointerEvents accessibleText accessibleChildren tabIndex`;

const EVENTS = `click contextmenu tap wheel rightclick rightdown rightup rightupoutside globalmousemove globalpointermove
  globaltouchmove mousedown mouseenter mouseleave mousemove mouseout mouseover mouseup mouseupoutside pointercancel
  pointerdown pointerenter pointerleave pointermove pointerout pointerover pointertap pointerup pointerupoutside
  touchcancel touchend touchendoutside touchmove touchstart`;

/** Pixi assigns each option to the property of its name, so whatever a plugin or a later Pixi adds is an option too. */
export function requireSpriteOptions(options: object): void {
  const known = [
    ...`${OWN_OPTIONS} ${LATE_OPTIONS}`.split(/\s+/),
    ...EVENTS.split(/\s+/).map((event) => `on${event}`),
    ...Object.keys(new Container()),
    ...Object.getOwnPropertyNames(Container.prototype),
  ].filter((name) => name !== 'children' && !name.startsWith('_'));
  requireKnownOptions('PoolSprites', options as Record<string, unknown>, known);
}
