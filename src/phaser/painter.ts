import type * as Phaser from 'phaser';
import type { Batch } from '../draw/batch.js';
import { INDICES_PER_QUAD } from '../draw/quad-indices.js';
import type { Atlas } from './atlas.js';
import type { DrawParams } from './draw-params.js';
import { type AlphaStrategy, type ProgramSuite, Programs, QUADS_PER_CALL } from './programs.js';
import { FRAME_TEXTURE_WIDTH } from './shader.js';

type GlTexture = Phaser.Renderer.WebGL.Wrappers.WebGLTextureWrapper;

/** The texture units that a draw takes beside its pages: the frames and the rows. */
export const EXTRA_UNITS = 2;

const BYTES_AS_THEY_ARE = { texturing: { flipY: false, premultiplyAlpha: false } };

/** Everything that one `PoolSprites` keeps on the GPU. It is all Phaser's wrappers, which survive a lost context. */
export class Painter {
  private readonly frames: GlTexture;
  private rows: GlTexture | undefined = undefined;
  /** The batch's staging array. */
  private bytes: Uint8Array = new Uint8Array(0);
  /** The pages, the frames and the rows, by texture unit. */
  private readonly textures: GlTexture[] = [];
  private readonly pageUnits: Int32Array;
  private readonly pageSizes: Float32Array;
  private readonly firstFrame: Float32Array;
  private readonly isSmooth: boolean;
  private readonly suites = new Map<AlphaStrategy, ProgramSuite | undefined>();

  constructor(
    private readonly owner: string,
    private readonly renderer: Phaser.Renderer.WebGL.WebGLRenderer,
    private readonly batch: Batch,
    private readonly atlas: Atlas,
    private readonly params: DrawParams,
  ) {
    const { pages, frames } = atlas;
    this.frames = this.createTexture(new Uint8Array(frames.corners.buffer), FRAME_TEXTURE_WIDTH, frames.lines);
    this.pageUnits = Int32Array.from(pages.keys());
    this.pageSizes = Float32Array.from(atlas.pageSizes);
    this.firstFrame = frames.corners.subarray(0, 16);
    this.isSmooth = pages[0].texture?.smoothPixelArt ?? renderer.game.config.smoothPixelArt;
  }

  /** Sizes its texture to the prepared batch, uploads it and draws it. */
  paint(context: Phaser.Renderer.WebGL.DrawingContext): void {
    const { renderer, batch, params, textures } = this;
    // An empty table is set up too, so that its shader is not compiled in the middle of the game.
    const suite = this.suiteFor(context.alphaStrategy);
    const rows = this.rows && this.bytes.buffer === batch.staging.buffer ? this.rows : this.resize();
    if (batch.count === 0 || !suite) return;
    renderer.renderNodes.startStandAloneRender();
    this.listTextures(rows);
    this.upload(rows);
    this.setTextureUniforms(suite.program);
    params.setRoom(batch);
    for (let first = 0; first < batch.count; first += QUADS_PER_CALL) {
      const indices = Math.min(batch.count - first, QUADS_PER_CALL) * INDICES_PER_QUAD;
      params.setFirstRow(first);
      suite.program.setUniform('uParams[0]', params.values);
      renderer.drawElements(context, textures, suite.program, suite.vao, indices, 0, renderer.gl.TRIANGLES);
    }
  }

  /** Destroys this one, and gives another that draws the same rows with `atlas`. */
  replace(atlas: Atlas): Painter {
    this.destroy();
    return new Painter(this.owner, this.renderer, this.batch, atlas, this.params);
  }

  destroy(): void {
    this.renderer.deleteTexture(this.frames);
    if (this.rows) this.renderer.deleteTexture(this.rows);
  }

  private suiteFor(alpha: AlphaStrategy): ProgramSuite | undefined {
    const known = this.suites.get(alpha);
    if (known) return known;
    const suite = Programs.of(this.renderer).suiteFor(this.batch.roles, this.atlas.pages.length, this.isSmooth, alpha);
    this.suites.set(alpha, suite);
    return suite;
  }

  private resize(): GlTexture {
    const { room, planes, staging } = this.batch;
    if (this.rows) this.renderer.deleteTexture(this.rows);
    this.bytes = new Uint8Array(staging.buffer);
    this.rows = this.createTexture(undefined, room.width, room.lines * planes.length);
    return this.rows;
  }

  private listTextures(rows: GlTexture): void {
    const { textures } = this;
    const { pages } = this.atlas;
    for (let page = 0; page < pages.length; page++) {
      const { glTexture } = pages[page];
      if (!glTexture) throw new Error(`${this.owner}: its texture was removed. Keep it for as long as it is drawn.`);
      textures[page] = glTexture;
    }
    textures[pages.length] = this.frames;
    textures[pages.length + 1] = rows;
  }

  private upload(rows: GlTexture): void {
    const { gl, glTextureUnits, glWrapper } = this.renderer;
    this.batch.stage();
    glTextureUnits.bind(rows, this.textures.length - 1);
    glWrapper.updateTexturing(BYTES_AS_THEY_ARE);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, rows.width, rows.height, gl.RGBA, gl.UNSIGNED_BYTE, this.bytes);
  }

  private setTextureUniforms(program: ProgramSuite['program']): void {
    const pageCount = this.pageUnits.length;
    // Phaser takes an array of one for a plain value.
    program.setUniform('uMainSampler[0]', pageCount > 1 ? this.pageUnits : 0);
    if (this.isSmooth) program.setUniform('uMainResolution[0]', this.pageSizes);
    program.setUniform('uFrames', pageCount);
    program.setUniform('uRows', pageCount + 1);
    program.setUniform('uFirstFrame[0]', this.firstFrame);
  }

  private createTexture(bytes: Uint8Array | undefined, width: number, height: number): GlTexture {
    const { NEAREST, CLAMP_TO_EDGE: CLAMP, RGBA } = this.renderer.gl;
    return this.renderer.createTexture2D(
      0,
      NEAREST,
      NEAREST,
      CLAMP,
      CLAMP,
      RGBA,
      bytes,
      width,
      height,
      false,
      false,
      false,
    );
  }
}
