import { Shader, State, Texture, type TextureSource, type WebGLRenderer } from 'pixi.js';
import type { Batch } from '../draw/batch.js';
import { type FrameTable, VECTORS_PER_LINE } from '../draw/frame-table.js';
import { GlRows } from './gl-rows.js';
import { glProgramFor } from './gl-shader.js';
import { GlAccess } from './internals.js';
import type { Painter, Subject } from './painter.js';

/**
 * Names every setting that the game could have given a default. Many phones cannot filter floats, and read such a
 * texture as zeros if mipmaps, anisotropy or a linear filter are asked for.
 */
function frameTexture({ corners, lines }: FrameTable): TextureSource {
  const { source } = Texture.from(
    {
      resource: corners,
      width: VECTORS_PER_LINE,
      height: lines,
      resolution: 1,
      format: 'rgba32float',
      alphaMode: 'no-premultiply-alpha',
      viewDimension: '2d',
      arrayLayerCount: 1,
      mipLevelCount: 1,
      autoGenerateMipmaps: false,
      sampleCount: 1,
      antialias: false,
      autoGarbageCollect: false,
    },
    true,
  );
  Object.assign(source.style, {
    maxAnisotropy: 1,
    scaleMode: 'nearest',
    addressMode: 'clamp-to-edge',
    compare: undefined,
  });
  return source;
}

/** Draws on WebGL 2. */
export class GlPainter implements Painter {
  readonly state = State.for2d();
  private readonly access: GlAccess;
  private readonly gl: WebGL2RenderingContext;
  private readonly batch: Batch;
  private readonly frameTable: TextureSource;
  private readonly shader: Shader;
  /** The texture unit after those that Pixi gives to the pages and the frame table. */
  private readonly rowsUnit: number;
  private rows: GlRows | undefined = undefined;

  constructor(renderer: WebGLRenderer, { batch, atlas }: Subject, params: Float32Array) {
    this.access = new GlAccess(renderer);
    this.gl = renderer.gl;
    this.batch = batch;
    this.rowsUnit = atlas.pages.length + 1;
    this.frameTable = frameTexture(atlas.frames);
    const globals = this.access.globals.values;
    const resources = {
      ...Object.fromEntries(atlas.pages.map((source, page) => [`uPage${page}`, source])),
      uFrameTable: this.frameTable,
      params: {
        uParams: { value: params, type: 'vec4<f32>', size: params.length / 4 },
        uGlobals: { value: globals, type: 'vec4<f32>', size: globals.length / 4 },
        uFirstFrame: { value: atlas.frames.corners.subarray(0, 16), type: 'vec4<f32>', size: 4 },
        uRows: { value: this.rowsUnit, type: 'i32' },
      },
    };
    this.shader = Shader.from({ gl: glProgramFor(batch.roles, atlas.pages.length), resources });
    this.gl.canvas.addEventListener('webglcontextlost', this.forgetRows);
  }

  paint(): void {
    const { access, gl, batch } = this;
    if (gl.isContextLost()) return;
    const isResized = this.rows?.rows !== batch.room.rows;
    // An empty table is set up too, so that its shader is not compiled in the middle of the game.
    if (batch.count === 0 && !isResized) return;
    access.beginDraw(this.shader, this.state, this.rowsUnit);
    if (isResized) {
      this.rows?.destroy();
      this.rows = new GlRows(gl, batch);
    }
    if (batch.count > 0) this.rows?.draw();
    access.endDraw();
  }

  destroy(): void {
    this.gl.canvas.removeEventListener('webglcontextlost', this.forgetRows);
    this.rows?.destroy();
    this.shader.destroy();
    this.frameTable.destroy();
  }

  private readonly forgetRows = (): void => {
    this.rows = undefined;
  };
}
