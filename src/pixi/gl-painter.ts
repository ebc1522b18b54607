import { BufferImageSource, Shader, State, type TextureSource, type WebGLRenderer } from 'pixi.js';
import { CORNERS_PER_LINE } from './atlas.js';
import { GlColumns } from './gl-columns.js';
import { glProgram } from './gl-shader.js';
import type { Painter, Subject } from './painter.js';

/** Where Pixi's own meshes keep the global uniforms on WebGL. */
const GLOBALS_GROUP = 100;

/** Draws on WebGL 2. */
export class GlPainter implements Painter {
  readonly state = State.for2d();
  private readonly gl: WebGL2RenderingContext;
  private readonly corners: TextureSource;
  private readonly shader: Shader;
  private columns: GlColumns | undefined = undefined;

  constructor(
    private readonly renderer: WebGLRenderer,
    private readonly subject: Subject,
    params: Float32Array,
  ) {
    const { corners, source } = subject.atlas;
    this.gl = renderer.gl;
    this.corners = new BufferImageSource({
      resource: corners,
      width: CORNERS_PER_LINE,
      height: corners.length / 4 / CORNERS_PER_LINE,
      format: 'rgba32float',
      scaleMode: 'nearest',
      alphaMode: 'no-premultiply-alpha',
    });
    const resources = {
      uTexture: source,
      uCorners: this.corners,
      params: { uParams: { value: params, type: 'vec4<f32>', size: params.length / 4 } },
    };
    this.shader = new Shader({ glProgram: glProgram(), resources });
    this.gl.canvas.addEventListener('webglcontextlost', this.forgetColumns);
  }

  paint(): void {
    const { renderer, gl, shader, subject } = this;
    if (gl.isContextLost()) return;
    shader.groups[GLOBALS_GROUP] = renderer.globalUniforms.bindGroup;
    renderer.shader.bind(shader);
    renderer.state.set(this.state);
    this.columns ??= new GlColumns(gl, subject.pool, subject.arrays);
    this.columns.draw();
    // Pixi remembers which vertex array it bound last.
    renderer.geometry.resetState();
  }

  destroy(): void {
    this.gl.canvas.removeEventListener('webglcontextlost', this.forgetColumns);
    this.columns?.destroy();
    this.shader.destroy();
    this.corners.destroy();
  }

  private readonly forgetColumns = (): void => {
    this.columns = undefined;
  };
}
