import { FrameMemory } from 'framemem';
import { Container, type RenderOptions, Ticker, WebGLRenderer } from 'pixi.js';
import type { Game } from '../game/game.js';
import type { Particles } from '../game/particles/particles.js';
import type { Scene } from '../game/scene.js';
import { HEIGHT, WIDTH } from '../game/units.js';
import { drawAtlas } from './atlas.js';
import { Backdrop, SKIES } from './backdrop.js';
import { createParticleLayers } from './particle-layers.js';
import { createEcho, createSprites, type Layer } from './sprites.js';

/** Finer than this costs fill and shows nothing more. */
const MAX_PIXEL_RATIO = 2;
/** In a rewind, each thing trails ghosts from this many ticks in its future. */
const ECHOES = [
  { ticks: 10, alpha: 0.22 },
  { ticks: 5, alpha: 0.45 },
];

/** Draws a game onto a canvas, which it keeps as sharp as the canvas is large. */
export class Stage {
  private readonly root = new Container();
  private readonly atlas = drawAtlas();
  /** For the backdrop, which is no part of the game. */
  private readonly memory = new FrameMemory({ frameBytes: 0, levelBytes: 64 << 10 });
  private backdrop!: Backdrop;
  private layers: Layer[] = [];
  private echoes: Layer[] = [];
  private isEchoing = false;
  /** What the layers were made for. */
  private scene: Scene | undefined = undefined;
  private particles: Particles | undefined = undefined;
  /** Reused. Pixi keeps the root's transform and the clear colour in it, so it is replaced when they change. */
  private options: RenderOptions = { container: this.root };

  /** Resolves to nothing if the browser has no WebGL 2. */
  static async create(canvas: HTMLCanvasElement, game: Game): Promise<Stage | undefined> {
    const context = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false, stencil: true });
    if (!context) return undefined;
    const renderer = new WebGLRenderer();
    // The extensions include Pixi's event system, which makes garbage at every mouse move.
    await renderer.init({ canvas, context, skipExtensionImports: true });
    // Pixi's housekeeping has a frame loop of its own, which makes garbage too. Once a second is enough for it.
    Ticker.system.stop();
    setInterval(() => Ticker.system.update(), 1000);
    return new Stage(canvas, renderer, game);
  }

  private constructor(
    canvas: HTMLCanvasElement,
    private readonly renderer: WebGLRenderer,
    private readonly game: Game,
  ) {
    const resize = (): void => {
      const width = Math.max(1, Math.round(canvas.clientWidth * Math.min(devicePixelRatio, MAX_PIXEL_RATIO)));
      renderer.resize(width, Math.round((width * HEIGHT) / WIDTH));
      this.root.scale.set(width / WIDTH);
      this.options = { container: this.root };
    };
    resize();
    new ResizeObserver(() => {
      resize();
      // Resizing clears the canvas, after this frame's picture was drawn.
      if (this.scene) this.draw(0);
    }).observe(canvas);
  }

  /** Draws the moment `ticks` after the last tick, from -1 to 0, so that motion is smooth at any refresh rate. */
  draw(ticks: number): void {
    // Without a context, a new layer's shader would fail to compile. Pixi asks for the context back by itself.
    if (this.renderer.context.isLost) return;
    const { game } = this;
    if (game.scene !== this.scene || game.effects.particles !== this.particles) this.replaceLayers();
    if (game.rewind.isActive !== this.isEchoing) this.showEchoes(game.rewind.isActive);
    this.backdrop.scrollTo(game.state.levelTicks);
    const offset = ticks * game.direction;
    for (let index = 0; index < this.layers.length; index++) this.layers[index].timeOffset = offset;
    this.renderer.render(this.options);
  }

  private showEchoes(isEchoing: boolean): void {
    this.isEchoing = isEchoing;
    for (let index = 0; index < this.echoes.length; index++) this.echoes[index].visible = isEchoing;
  }

  private replaceLayers(): void {
    const { atlas, memory } = this;
    const { scene, effects, stress, state } = this.game;
    for (const layer of [...this.layers, ...this.echoes]) layer.destroy();
    memory.unloadLevel();
    this.scene = scene;
    this.particles = effects.particles;

    this.backdrop = new Backdrop(memory.level, state.level, atlas.frames);
    const { dust, sparks } = createParticleLayers(effects.particles, atlas.frames, stress);
    const { shots, pickups, auras, enemies, player, shield, bullets } = createSprites(scene, atlas);
    const scenery = [dust, this.backdrop.sprites];
    // Enemy bullets go over everything.
    const fight = [shots, pickups, auras, enemies, player, sparks, shield, bullets];
    this.layers = [...scenery, ...fight];
    this.echoes = ECHOES.flatMap(({ ticks, alpha }) => createEcho(scene, atlas, ticks, alpha));
    this.showEchoes(false);
    this.root.addChild(...scenery, ...this.echoes, ...fight);
    this.renderer.background.color = SKIES[state.level].color;
    this.options = { container: this.root };
  }
}
