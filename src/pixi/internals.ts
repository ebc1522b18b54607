// Every use of what Pixi does not promise to keep is in this file, with a check that it is there.
//
// This folder imports only values that Pixi 7 exports too. A missing export would fail in the bundler or the module
// loader, before anything could say which version is needed.
import {
  type BLEND_MODES,
  type Bounds,
  type Buffer,
  type Container,
  type GlobalUniformGroup,
  type InstructionSet,
  type Matrix,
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
const WEBGL_INTERNALS = [
  'globalUniforms.uniformGroup._dirtyId',
  'shader.bind',
  'state.set',
  'geometry.resetState',
  'texture._activateLocation',
  'texture._boundTextures',
  'texture._premultiplyAlpha',
];
const WEBGPU_INTERNALS = [
  'globalUniforms.bindGroup',
  'renderPipes.uniformBatch.getArrayBindGroup',
  'buffer.getGPUBuffer',
  'encoder.draw',
];

/** The pipe that calls a container's `render`. */
const PIPE = 'customRender';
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

/** What Pixi remembers of the context's texture state. */
interface GlTextureState {
  _activateLocation(unit: number): void;
  _boundTextures: unknown[];
  _premultiplyAlpha: boolean;
}

/**
 * Pixi's global uniforms as five vec4s: the projection, the world's transform, both translations, the world's colour
 * and the resolution. Pixi would box each of their floats again for every program that it sent them to.
 */
class GlGlobals {
  readonly values = new Float32Array(20);
  private group: GlobalUniformGroup | undefined = undefined;
  private version = -1;

  update(group: GlobalUniformGroup): void {
    const version: number = Reflect.get(group, '_dirtyId');
    if (group === this.group && version === this.version) return;
    this.group = group;
    this.version = version;
    const { uProjectionMatrix, uWorldTransformMatrix, uWorldColorAlpha, uResolution } = group.uniforms;
    this.setMatrix(uProjectionMatrix, 0, 8);
    this.setMatrix(uWorldTransformMatrix, 4, 10);
    this.values.set(uWorldColorAlpha, 12);
    this.values.set(uResolution, 16);
  }

  private setMatrix({ a, b, c, d, tx, ty }: Matrix, at: number, translationAt: number): void {
    const { values } = this;
    values[at] = a;
    values[at + 1] = b;
    values[at + 2] = c;
    values[at + 3] = d;
    values[translationAt] = tx;
    values[translationAt + 1] = ty;
  }
}

const globalsOfRenderers = /* @__PURE__ */ new WeakMap<WebGLRenderer, GlGlobals>();

/** Lets plain GL calls draw in the middle of Pixi's. */
export class GlAccess {
  readonly globals: GlGlobals;

  constructor(private readonly renderer: WebGLRenderer) {
    requireInternals(renderer, 'renderer', WEBGL_INTERNALS);
    this.globals = globalsOfRenderers.get(renderer) ?? new GlGlobals();
    globalsOfRenderers.set(renderer, this.globals);
  }

  /** Also makes `unit` the active texture unit, for the caller to bind and fill a texture of its own on. */
  beginDraw(shader: Shader, state: State, unit: number): void {
    const { renderer } = this;
    this.globals.update(renderer.globalUniforms.uniformGroup);
    renderer.shader.bind(shader);
    renderer.state.set(state);
    const textures = renderer.texture as unknown as GlTextureState;
    textures._activateLocation(unit);
    textures._boundTextures[unit] = null;
    if (textures._premultiplyAlpha) renderer.gl.pixelStorei(renderer.gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    textures._premultiplyAlpha = false;
  }

  endDraw(): void {
    const { gl, geometry } = this.renderer;
    // An integer texture would fail Pixi's next batch, whose shader has a float sampler on every unit.
    gl.bindTexture(gl.TEXTURE_2D, null);
    // Pixi remembers which vertex array it bound last.
    geometry.resetState();
  }
}

export type GpuDrawCall = Parameters<WebGPURenderer['encoder']['draw']>[0];

/** Uploads and draws through Pixi's WebGPU systems. */
export class GpuAccess {
  constructor(private readonly renderer: WebGPURenderer) {
    requireInternals(renderer, 'renderer', WEBGPU_INTERNALS);
  }

  /** Writes the first `count` of `words` from the buffer's word `at` on. */
  write(buffer: Buffer, at: number, words: Uint32Array, count: number): void {
    const { renderer } = this;
    const target = renderer.buffer.getGPUBuffer(buffer);
    renderer.gpu.device.queue.writeBuffer(target, at * 4, words as Uint32Array<ArrayBuffer>, 0, count);
  }

  /** Binds the global uniforms as group 0 and `params` as group 1. */
  draw(call: GpuDrawCall, params: Float32Array): void {
    const { renderer } = this;
    call.shader.groups[0] = renderer.globalUniforms.bindGroup;
    call.shader.groups[1] = renderer.renderPipes.uniformBatch.getArrayBindGroup(params);
    renderer.encoder.draw(call);
  }
}
