import * as Phaser from 'phaser';

const OLDEST_MINOR = 0;

/** Throws unless the installed Phaser is one that `PoolSprites` can work with. */
export function requireSupportedPhaser(): void {
  const [major, minor] = Phaser.VERSION.split('.').map(Number);
  if (major === 4 && minor >= OLDEST_MINOR) return;
  throw new Error(`PoolSprites needs Phaser 4.${OLDEST_MINOR} or a later 4.x, but ${Phaser.VERSION} is installed.`);
}

const COMPONENT_NAMES = ['AlphaSingle', 'BlendMode', 'Depth', 'ScrollFactor', 'Transform', 'Visible'];

type Components = Phaser.GameObjects.Components.AlphaSingle &
  Phaser.GameObjects.Components.BlendMode &
  Phaser.GameObjects.Components.Depth &
  Phaser.GameObjects.Components.ScrollFactor &
  Phaser.GameObjects.Components.Transform &
  Phaser.GameObjects.Components.Visible;

type PlacedObjectClass = new (scene: Phaser.Scene, type: string) => Phaser.GameObjects.GameObject & Components;

function mixInComponents(): PlacedObjectClass {
  class Placed extends Phaser.GameObjects.GameObject {}
  // Phaser's types do not declare the components' values, and 4.0 does not export its own `Class.mixin`.
  const components: Record<string, object> = Object(Phaser.GameObjects).Components;
  for (const [key, value] of COMPONENT_NAMES.flatMap((name) => Object.entries(components[name]))) {
    const member: PropertyDescriptor = value?.get || value?.set ? value : { value, writable: true };
    Object.defineProperty(Placed.prototype, key, { enumerable: true, configurable: true, ...member });
  }
  return Placed as unknown as PlacedObjectClass;
}

/** A game object with an alpha, a blend mode, a depth, a scroll factor, a transform and visibility. */
export const PlacedObject: PlacedObjectClass = /* @__PURE__ */ mixInComponents();
