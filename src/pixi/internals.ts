// Every use of what Pixi does not promise to keep is in this file, with a check that it is there.
//
// This folder imports only values that Pixi 7 exports too. A missing export would fail in the bundler or the module
// loader, before anything could say which version is needed.
import {
  type BLEND_MODES,
  type Bounds,
  type Buffer,
  type Container,
  type InstructionSet,
  type Renderer,
  type RenderLayer,
  type Shader,
  Sprite,
  type State,
  VERSION,
  type ViewContainer,
  type WebGLRenderer,
  type WebGPURenderer,
} from 'pixi.js';
import { MAX_SMALL_INTEGER } from '../core/numbers.js';

const OLDEST_MINOR = 14;
const NEWEST_TESTED = '8.23';

const VIEW_INTERNALS = [
  '_bounds',
  '_didViewChangeTick',
  'updateTick',
  'renderGroup',
  'groupColorAlpha',
  'groupBlendMode',
  'collectRenderablesSimple',
];
const WEBGL_INTERNALS = ['globalUniforms.bindGroup', 'shader.bind', 'state.set', 'geometry.resetState'];
const WEBGPU_INTERNALS = [
  'globalUniforms.bindGroup',
  'renderPipes.uniformBatch.getArrayBindGroup',
  'buffer.getGPUBuffer',
  'encoder.draw',
];

/** The pipe that calls a container's `render`. */
const PIPE = 'customRender';
/** Where Pixi's own meshes keep the global uniforms on WebGL. */
const GL_GLOBALS_GROUP = 100;
/** Pixi's update ticks start at -1. */
const NEVER = -2;

function requireInternals(root: object, rootName: string, paths: readonly string[]): void {
  const find = (path: string): unknown => path.split('.').reduce((at, key) => Reflect.get(Object(at), key), root);
  const missing = paths.find((path) => find(path) === undefined);
  if (missing === undefined) return;
  throw new Error(
    `PoolSprites needs ${rootName}.${missing}, which pixi.js ${VERSION} does not have. ` +
      `Update framemem, or install pixi.js ${NEWEST_TESTED}.`,
  );
}

/** Throws unless the installed Pixi is one that `PoolSprites` can work with. */
export function requireSupportedPixi(): void {
  const [major, minor] = VERSION.split('.').map(Number);
  if (major !== 8 || minor < OLDEST_MINOR) {
    throw new Error(`PoolSprites needs pixi.js 8.${OLDEST_MINOR} or a later 8.x, but ${VERSION} is installed.`);
  }
  requireInternals(new Sprite(), 'ViewContainer', VIEW_INTERNALS);
}

/** Pixi 7 has no `ViewContainer` to import. */
const View: typeof ViewContainer = /* @__PURE__ */ Object.getPrototypeOf(Sprite);

let viewChanges = 0;

/** A view that draws itself, and whose content changes without notice. */
export abstract class SelfDrawnView extends View {
  static {
    // Pixi caches the local bounds of a container and its ancestors until this counter changes.
    Object.defineProperty(SelfDrawnView.prototype, '_didViewChangeTick', {
      get: (): number => {
        viewChanges = (viewChanges + 1) & MAX_SMALL_INTEGER;
        return viewChanges;
      },
      set: (): void => {},
    });
  }

  override readonly renderPipeId: string = PIPE;
  readonly batched = false;
  private placedTick = NEVER;

  /** Measured at every read. Pixi does not read it when `boundsArea` is set. */
  override get bounds(): Bounds {
    this.updateBounds();
    return this._bounds;
  }

  /** @internal Pixi calls this when the scene's structure has changed. */
  override collectRenderablesSimple(instructions: InstructionSet, renderer: Renderer, layer: RenderLayer): void {
    if (!renderer.renderPipes[PIPE]) requireInternals(renderer, 'renderer', [`renderPipes.${PIPE}`]);
    // Each render group counts its own ticks, and this may now be in another.
    this.placedTick = NEVER;
    super.collectRenderablesSimple(instructions, renderer, layer);
  }

  /** @internal Whether its transform or colour in its render group may have changed since the last call. */
  protected takePlacementChange(): boolean {
    const changed = this.placedTick !== this.updateTick;
    this.placedTick = this.updateTick;
    return changed;
  }

  protected updateBounds(): void {
    this.measure(this._bounds);
  }

  protected abstract measure(bounds: Bounds): void;
}

/** A container's tint and alpha within its render group, as 0xAABBGGRR. A group's own are in the global uniforms. */
export const colorInGroup = (container: Container): number => (container.renderGroup ? -1 : container.groupColorAlpha);

export const blendModeInGroup = (container: Container): BLEND_MODES => container.groupBlendMode;

/** Lets plain GL calls draw in the middle of Pixi's. */
export class GlAccess {
  constructor(private readonly renderer: WebGLRenderer) {
    requireInternals(renderer, 'renderer', WEBGL_INTERNALS);
  }

  beginDraw(shader: Shader, state: State): void {
    const { renderer } = this;
    shader.groups[GL_GLOBALS_GROUP] = renderer.globalUniforms.bindGroup;
    renderer.shader.bind(shader);
    renderer.state.set(state);
  }

  /** Pixi remembers which vertex array it bound last. */
  endDraw(): void {
    this.renderer.geometry.resetState();
  }
}

export type GpuDrawCall = Parameters<WebGPURenderer['encoder']['draw']>[0];

/** Uploads and draws through Pixi's WebGPU systems. */
export class GpuAccess {
  constructor(private readonly renderer: WebGPURenderer) {
    requireInternals(renderer, 'renderer', WEBGPU_INTERNALS);
  }

  write(buffer: Buffer, at: number, bytes: Uint8Array, byteOffset: number, byteLength: number): void {
    const { renderer } = this;
    const target = renderer.buffer.getGPUBuffer(buffer);
    renderer.gpu.device.queue.writeBuffer(target, at, bytes as Uint8Array<ArrayBuffer>, byteOffset, byteLength);
  }

  /** Binds the global uniforms as group 0 and `params` as group 1. */
  draw(call: GpuDrawCall, params: Float32Array): void {
    const { renderer } = this;
    call.shader.groups[0] = renderer.globalUniforms.bindGroup;
    call.shader.groups[1] = renderer.renderPipes.uniformBatch.getArrayBindGroup(params);
    renderer.encoder.draw(call);
  }
}
