import { Container, type RenderOptions, type Texture, Ticker, WebGLRenderer } from 'pixi.js';
import type { Game } from '../game/game.js';
import { HEIGHT, WIDTH } from '../game/units.js';
import { ArenaStorage } from '../storage/arena/arena-storage.js';
import type { Dust, Storage } from '../storage/storage.js';
import { drawAtlas } from './atlas.js';
import { drawBackdrop, SKY_COLORS } from './backdrop.js';
import { DrawList } from './draw-list.js';
import { createHeapLayers } from './heap-layers.js';
import type { Layers } from './layers.js';
import { createPoolLayers } from './pool-layers.js';
import { drawEnemies, drawPickups, drawPlayer, drawShockWave } from './ships.js';

/** Finer than this costs fill and shows nothing more. */
const MAX_PIXEL_RATIO = 2;

/** Draws a game onto a canvas, which it keeps as sharp as the canvas is large. */
export class Stage {
  private readonly root = new Container();
  private readonly textures: Texture[] = drawAtlas();
  private readonly backdrop: DrawList;
  private readonly ships: DrawList;
  private readonly lights: DrawList;
  private layers: Layers | undefined = undefined;
  /** A new level, storage or stress each make a new `Dust`, so this tells when the layers are out of date. */
  private shownDust: Dust | undefined = undefined;
  private listedTick = -1;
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
    const { persistent } = game.memory;
    this.backdrop = new DrawList(persistent, 'backdrop', this.textures);
    this.ships = new DrawList(persistent, 'ships', this.textures);
    this.lights = new DrawList(persistent, 'lights', this.textures, 'add');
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
      if (this.layers) this.draw(0);
    }).observe(canvas);
  }

  /** Draws the moment `ticks` after the last tick, from -1 to 0, so that motion is smooth at any refresh rate. */
  draw(ticks: number): void {
    // Without a context, a new layer's shader would fail to compile. Pixi asks for the context back by itself.
    if (this.renderer.context.isLost) return;
    const { game } = this;
    const layers = this.layers && game.storage.dust === this.shownDust ? this.layers : this.replaceLayers();
    if (game.state.ticks !== this.listedTick) this.refillLists(game.storage);
    layers.update(ticks);
    this.backdrop.sprites.timeOffset = ticks;
    this.ships.sprites.timeOffset = ticks;
    this.lights.sprites.timeOffset = ticks;
    this.renderer.render(this.options);
  }

  private refillLists(storage: Storage): void {
    const { game, backdrop, ships, lights } = this;
    this.listedTick = game.state.ticks;
    backdrop.clear();
    ships.clear();
    lights.clear();
    drawBackdrop(backdrop, game.state);
    drawPickups(storage, ships);
    drawEnemies(storage, ships, lights);
    drawPlayer(game, ships, lights);
    drawShockWave(game.state, lights);
  }

  private replaceLayers(): Layers {
    const { storage, stress, state } = this.game;
    const old = this.layers;
    if (old) for (const layer of [old.dust, old.sparks, old.shots, old.bullets]) layer.destroy();
    const layers =
      storage instanceof ArenaStorage
        ? createPoolLayers(storage, this.textures, stress)
        : createHeapLayers(storage, this.textures, stress);
    const { dust, sparks, shots, bullets } = layers;
    // Enemy bullets go over everything.
    this.root.addChild(dust, this.backdrop.sprites, shots, this.ships.sprites, sparks, this.lights.sprites, bullets);
    this.renderer.background.color = SKY_COLORS[state.level];
    this.options = { container: this.root };
    this.layers = layers;
    this.shownDust = storage.dust;
    this.listedTick = -1;
    return layers;
  }
}
