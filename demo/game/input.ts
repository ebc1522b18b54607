export const FULL_TILT = 64;

/** All that a player, or the bot, can do. */
export class Input {
  /** From -64 to 64. */
  moveX = 0;
  moveY = 0;
  fire = false;
  bomb = false;
  /** Slows the ship and narrows its fire. */
  focus = false;
  rewind = false;
}
