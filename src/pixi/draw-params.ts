import { type Container, color32BitToUniform } from 'pixi.js';

// The four vec4s that both shaders read: the matrix; translation and time; colour; counts and switches.
const TIME_OFFSET = 6;
const COLOR = 8;
const FRAME_COUNT = 12;
const HAS_KILLS = 13;
const ROUND_PIXELS = 14;

/** Pixi's update ticks start at -1. */
const NEVER = -2;

/** The uniforms of one draw, in one array, so that they reach the GPU with no float being boxed. */
export class DrawParams {
  readonly values = new Float32Array(16);
  private followedTick = NEVER;

  setTimeOffset(timeOffset: number): void {
    this.values[TIME_OFFSET] = timeOffset;
  }

  setSwitches(frameCount: number, hasKills: boolean, roundPixels: number): void {
    this.values[FRAME_COUNT] = frameCount;
    this.values[HAS_KILLS] = hasKills ? 1 : 0;
    this.values[ROUND_PIXELS] = roundPixels;
  }

  /** Takes the container's transform, tint and alpha within its render group. Reading them boxes, so only on a change. */
  follow(container: Container): void {
    if (this.followedTick === container.updateTick) return;
    this.followedTick = container.updateTick;
    const { values } = this;
    const { a, b, c, d, tx, ty } = container.groupTransform;
    values[0] = a;
    values[1] = b;
    values[2] = c;
    values[3] = d;
    values[4] = tx;
    values[5] = ty;
    // The colour of a render group's root is already in the global uniforms.
    if (container.renderGroup) values.fill(1, COLOR, COLOR + 4);
    else color32BitToUniform(container.groupColorAlpha, values, COLOR);
  }

  /** Each render group counts its own ticks, so they say nothing once the container may have changed group. */
  forgetContainer(): void {
    this.followedTick = NEVER;
  }
}
