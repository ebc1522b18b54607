import { Shader, State, Texture, type TextureSource, type WebGLRenderer } from 'pixi.js';
import { TEXELS_PER_LINE } from './atlas.js';
import type { Batch } from './batch.js';
import { GlColumns } from './gl-columns.js';
import { glProgramFor } from './gl-shader.js';
import { GlAccess } from './internals.js';
import type { Painter, Subject } from './painter.js';

/**
 * Names every setting that the game could have given a default. Many phones cannot filter floats, and read such a
 * texture as zeros if mipmaps, anisotropy or a linear filter are asked for.
 */
function floatTexture(resource: Float32Array): TextureSource {
  const { source } = Texture.from(
    {
      resource,
      width: TEXELS_PER_LINE,
      height: resource.length / 4 / TEXELS_PER_LINE,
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
  private columns: GlColumns | undefined = undefined;

  constructor(renderer: WebGLRenderer, { batch, atlas }: Subject, params: Float32Array) {
    this.access = new GlAccess(renderer);
    this.gl = renderer.gl;
    this.batch = batch;
    this.frameTable = floatTexture(atlas.frameTable);
    const resources = {
      ...Object.fromEntries(atlas.pages.map((source, page) => [`uPage${page}`, source])),
      uFrameTable: this.frameTable,
      params: { uParams: { value: params, type: 'vec4<f32>', size: params.length / 4 } },
    };
    this.shader = Shader.from({ gl: glProgramFor(atlas.pages.length), resources });
    this.gl.canvas.addEventListener('webglcontextlost', this.forgetColumns);
  }

  paint(): void {
    const { access, gl, batch } = this;
    if (gl.isContextLost()) return;
    if (this.columns?.room !== batch.room) {
      this.columns?.destroy();
      this.columns = new GlColumns(gl, batch);
    }
    if (batch.count > 0) {
      access.beginDraw(this.shader, this.state);
      this.columns.draw();
    }
    access.endDraw();
  }

  destroy(): void {
    this.gl.canvas.removeEventListener('webglcontextlost', this.forgetColumns);
    this.columns?.destroy();
    this.shader.destroy();
    this.frameTable.destroy();
  }

  private readonly forgetColumns = (): void => {
    this.columns = undefined;
  };
}
