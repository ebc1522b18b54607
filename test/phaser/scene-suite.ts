import { expect, test } from 'vitest';
import { EDGE_PIXELS, type Rig } from '../draw/rig.js';

/** Each step changes `view`, its scene or its camera, and the picture is compared after every step. */
const SCENES = {
  'its own transform and alpha': [
    ({ view }) => view.setPosition(9, -7),
    ({ view }) => view.setRotation(0.3).setScale(1.2, 0.7),
    ({ view }) => view.setAlpha(0.5),
    ({ view }) => view.setVisible(false),
  ],
  'depth among images': [({ block }) => block(40, 30, 40, 60, 0xff00ff), ({ view }) => view.setDepth(1)],
  'blend modes': [({ view }) => view.setBlendMode('ADD'), ({ view }) => view.setBlendMode('MULTIPLY')],
  'a camera that scrolls, zooms and turns': [
    ({ camera }) => camera.setScroll(20, -10),
    ({ view }) => view.setScrollFactor(0.5, 2),
    ({ camera }) => camera.setZoom(1.5).setRotation(0.2),
    ({ camera }) => camera.setViewport(20, 10, 90, 80),
    ({ camera }) => camera.setAlpha(0.5),
  ],
  'a second camera': [
    ({ scene }) => scene.cameras.add(64, 64, 64, 64).setZoom(0.5).setBackgroundColor(0x202020),
    ({ view, camera }) => camera.ignore(view),
  ],
  'nested containers': [
    ({ view, scene }) => scene.add.container(10, 5, [view]).setScale(0.8),
    ({ view, scene }) => scene.add.container(0, 0, [view.parentContainer]).setRotation(0.2).setAlpha(0.6),
    ({ view, camera }) => camera.setScroll(30, 0) && view.parentContainer.setScrollFactor(0.5, 1),
  ],
  'rounded pixels': [
    ({ camera }) => camera.setRoundPixels(true),
    ({ view }) => [view, ...(view.list ?? [])].map((each) => each.setVertexRoundMode('full')),
  ],
  filters: [
    ({ view }) => view.enableFilters().filters.internal.addColorMatrix().colorMatrix.grayscale(),
    ({ view }) => view.setPosition(-20, 10),
    ({ camera }) => camera.filters.external.addColorMatrix().colorMatrix.negative(),
  ],
  'a render texture': [
    ({ view, scene }) => {
      const target = scene.add.renderTexture(30, 90, 128, 128);
      target.draw(view).render();
    },
  ],
  'a stencil': [
    ({ view, scene, block }) => {
      scene.add.stencil(0, 0, [view], { stencilAlphaStrategy: 0.4 });
      block(0, 0, 128, 128, 0x00ff00);
    },
  ],
};

export function scenes({ run }: Rig) {
  test.for(Object.keys(SCENES))('looks like a container of images under %s', async (name, { skip }) => {
    skip(name === 'a stencil' && !(await run((kit) => 'stencil' in kit.scene.add)), 'This Phaser has no stencils');
    const steps = await run((kit, sources) => {
      const { scene } = kit;
      const rows = [...kit.crowd(10), { x: 30.4, y: 100.3 }, { x: 50.3, y: 100.7, frame: 1 }];
      const block = (x, y, width, height, tint) =>
        scene.add.image(x, y, '__WHITE').setOrigin(0).setDisplaySize(width, height).setTint(tint);
      const play = (view) => {
        const camera = scene.cameras.main;
        const shots = [kit.shoot(block(0, 0, 128, 56, 0x405060), view)];
        for (const source of sources) {
          new Function(`return ${source}`)()({ view, scene, camera, block });
          shots.push(kit.step());
        }
        scene.children.removeAll();
        scene.cameras.resetAll();
        return shots;
      };
      const actual = play(kit.create(kit.poolOf(rows)));
      const expected = play(kit.imagesOf(rows));
      return sources.map((_, step) => ({
        differences: actual[step + 1].differences(expected[step + 1]),
        changed: actual[step + 1].differences(actual[step]),
      }));
    }, SCENES[name].map(String));
    expect(steps.filter(({ differences, changed }) => differences > EDGE_PIXELS || changed <= 30)).toEqual([]);
  });
}
