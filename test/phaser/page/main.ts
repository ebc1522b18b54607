import { PoolSprites } from 'framemem/phaser';
import * as Phaser from 'phaser';
import { gpuLog } from '../../draw/gpu-log.js';
import { pictureOf, SIZE } from '../../draw/picture.js';
import * as spriteRows from '../../draw/sprite-rows.js';

const FRAMES = Object.keys(spriteRows.SHEET_FRAMES);

/** A started game whose loop is stopped, so that the tests draw each frame. */
async function createGame(config = {}) {
  const scene = await new Promise<Phaser.Scene>((resolve) => {
    const options = { width: SIZE, height: SIZE, type: Phaser.WEBGL, audio: { noAudio: true }, banner: false };
    const create = function () {
      resolve(this);
    };
    new Phaser.Game({ ...options, scene: { key: 'main', create }, ...config });
  });
  const { game, textures } = scene;
  game.loop.sleep();
  textures.addAtlasJSONHash('atlas', spriteRows.paintSheet(0), { frames: spriteRows.SHEET_FRAMES });
  return { game, scene };
}

function webGl2() {
  const canvas = document.createElement('canvas');
  return { canvas, context: canvas.getContext('webgl2', { stencil: true }) };
}

const wantsWebGl2 = new URLSearchParams(location.search).get('renderer') === 'webgl2';
const main = await createGame(wantsWebGl2 ? webGl2() : {});

const kit = {
  ...spriteRows,
  ...main,
  Phaser,
  PoolSprites,
  createGame,
  gpuLog,
  version: Phaser.VERSION,
  rendererName: main.game.renderer.gl instanceof WebGL2RenderingContext ? 'webgl2' : 'webgl',

  create: (pool, options = {}, scene = kit.scene) =>
    new PoolSprites(scene, { pool, texture: 'atlas', columns: kit.ALL_ROLES, ...options }),

  /** The same rows as images in a container: what a PoolSprites has to look like. */
  imagesOf(rows, { origin } = {}, scene = kit.scene) {
    const images = rows.map((row) => {
      const { x, y, rotation = 0, frame = 0, rgb = 0xffffff, scale = 1, scaleX = 1, scaleY = 1 } = row;
      const image = new Phaser.GameObjects.Image(scene, x, y, row.texture ?? 'atlas', FRAMES[frame]);
      image
        .setRotation(rotation)
        .setScale(scale * scaleX, scale * scaleY)
        .setTint(rgb);
      const point = row.origin ?? origin;
      if (point !== undefined) image.setOrigin(point.x ?? point, point.y ?? point);
      return image.setAlpha((row.alpha ?? 1) * (row.opacity ?? 1));
    });
    return new Phaser.GameObjects.Container(scene, 0, 0, images);
  },

  /** Draws a frame of the game as it stands, and returns what the canvas shows. */
  step(game = kit.game) {
    game.step(0, 16);
    return pictureOf(game.canvas);
  },

  /** The same with only these objects in their scene. */
  shoot(...objects) {
    const { scene } = objects[0];
    scene.children.removeAll();
    for (const object of objects) scene.add.existing(object);
    return kit.step(scene.game);
  },

  compare(ours, theirs) {
    const shot = kit.shoot(ours);
    return { lit: shot.lit, differences: shot.differences(kit.shoot(theirs)) };
  },
};

Object.assign(window, { kit });
