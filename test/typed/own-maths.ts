// biome-ignore-all lint/suspicious/noShadowRestrictedNames: that is what is tested

namespace Math {
  export const round = (x: number) => {
    'use formula';
    return x - (x % 8);
  };
}

enum Number {
  EPSILON = 3,
}

export function snap(ship) {
  'use formula';
  ship.x = Math.round(ship.x);
  ship.y = Number.EPSILON;
}
