/** The atlas's pictures. The rules know them only as numbers. */
export enum Frame {
  Pellet,
  Orb,
  Needle,
  Globe,
  Bolt,
  Missile,
  Glow,
  Streak,
  Mote,
  Star,
  Shield,
  Player,
  Core,
  Gem,
  Power,
  Bomb,
  Life,
  Dart,
  Swooper,
  Gunship,
  Spinner,
  Mine,
  Carrier,
  Scavenger,
  Sweeper,
  Compactor,
  Halo,
  Cloud,
  RingedPlanet,
  Rock,
  Sun,
}

/**
 * 0xRRGGBB as the opaque 0xAABBGGRR that the GPU reads. Kept signed, it is a small negative number. Unsigned it would
 * be above 2^30, and Chromium would box it.
 */
export const opaque = (rgb: number): number => (0xff << 24) | ((rgb & 0xff) << 16) | (rgb & 0xff00) | (rgb >> 16);
