import * as Phaser from 'phaser';
import { CORNERS_PER_QUAD, quadIndices } from '../draw/quad-indices.js';
import type { Role } from '../draw/roles.js';
import { fragmentShader, vertexShader } from './shader.js';

type Renderer = Phaser.Renderer.WebGL.WebGLRenderer;
type Addition = Phaser.Types.Renderer.WebGL.ShaderAdditionConfig;
/** What becomes of faint pixels, as in a stencil: 'keep', 'dither', or the alpha below which they are dropped. */
export type AlphaStrategy = string | number | undefined;

/** As many as 16-bit indices reach. On WebGL 2 the highest index means a break. */
export const QUADS_PER_CALL = 65_536 / CORNERS_PER_QUAD - 1;

/** A compiled program, with the quads bound to it. */
export interface ProgramSuite {
  program: Phaser.Renderer.WebGL.Wrappers.WebGLProgramWrapper;
  vao: Phaser.Renderer.WebGL.Wrappers.WebGLVAOWrapper;
}

/** Phaser has a maker for this too, but exports only its source. */
function alphaDiscard(strategy: AlphaStrategy): Addition[] {
  if (!strategy || strategy === 'keep') return [];
  const rule = typeof strategy === 'number' ? `THRESHOLD ${strategy.toFixed(8)}` : 'DITHER';
  const additions = {
    fragmentDefine: `#define ALPHA_DISCARD_STRATEGY_${rule}`,
    fragmentHeader: Reflect.get(Phaser.Renderer.WebGL, 'Shaders').ApplyAlphaDiscard,
    alphaProcess: 'fragColor = applyAlphaDiscard(fragColor);',
  };
  return [{ name: `AlphaDiscard ${rule}`, additions }];
}

/** The programs and the quads that every `PoolSprites` on one renderer shares. Phaser restores and frees them. */
export class Programs {
  private static readonly ofRenderers = new WeakMap<Renderer, Programs>();
  private readonly manager: Phaser.Renderer.WebGL.ProgramManager;

  static of(renderer: Renderer): Programs {
    const programs = Programs.ofRenderers.get(renderer) ?? new Programs(renderer);
    Programs.ofRenderers.set(renderer, programs);
    return programs;
  }

  private constructor(renderer: Renderer) {
    const { ProgramManager, Wrappers } = Phaser.Renderer.WebGL;
    const { STATIC_DRAW, UNSIGNED_SHORT } = renderer.gl;
    const count = QUADS_PER_CALL * CORNERS_PER_QUAD;
    const vertices = new Uint16Array(count * 2).map((_, at) => (at & 1 ? (at >> 1) & 3 : at >> 3));
    const layout = { usage: STATIC_DRAW, count, layout: [{ name: 'inQuadAndCorner', size: 2, type: UNSIGNED_SHORT }] };
    const buffer = renderer.createVertexBuffer(vertices.buffer, STATIC_DRAW);
    const indices = renderer.createIndexBuffer(Uint16Array.from(quadIndices(QUADS_PER_CALL)).buffer, STATIC_DRAW);
    // Phaser's types for these two do not match its code.
    const quads = Reflect.construct(Wrappers.WebGLVertexBufferLayoutWrapper, [renderer, layout, buffer]);
    this.manager = new ProgramManager(renderer, [quads], indices);
  }

  /** Nothing while the game's `skipUnreadyShaders` lets it compile in the background. */
  suiteFor(
    planes: readonly Role[],
    pageCount: number,
    isSmooth: boolean,
    alpha: AlphaStrategy,
  ): ProgramSuite | undefined {
    const { manager } = this;
    const makers = Phaser.Renderer.WebGL.ShaderAdditionMakers;
    manager.resetCurrentConfig();
    const name = `PoolSprites ${planes} ${pageCount}`;
    manager.setBaseShader(name, vertexShader(planes, pageCount), fragmentShader(planes, pageCount));
    const additions = [
      makers.MakeGetTexCoordOut(),
      ...(isSmooth ? [makers.MakeGetTexRes(), makers.MakeSmoothPixelArt()] : []),
      makers.MakeDefineTexCount(pageCount),
      makers.MakeGetTexture(pageCount),
      ...alphaDiscard(alpha),
    ];
    for (const addition of additions) manager.addAddition(addition);
    return (manager.getCurrentProgramSuite() as ProgramSuite | null) ?? undefined;
  }
}
