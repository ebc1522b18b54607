import { expect, test } from 'vitest';
import type { Rig } from '../draw/rig.js';

export function sharedState(rig: Rig) {
  test.runIf(rig.name === 'webgl')("ignores the context's generic attribute values", async () => {
    const result = await rig.run((kit) => {
      const { gl } = kit.renderer;
      const stage = kit.squares(kit.poolOf([{ x: 40, y: 40 }]), { texture: kit.atlas, columns: { x: 'x', y: 'y' } });
      stage.timeOffset = 1;
      const before = kit.shoot(stage);
      const differences = ['vertexAttrib4f', 'vertexAttribI4i'].map((method) => {
        for (let location = 0; location < 16; location++) gl[method](location, 2, 3, 4, 5);
        return kit.shoot(stage).differences(before);
      });
      return [before.lit, ...differences];
    });
    expect(result).toEqual([144, 0, 0]);
  });

  // It spoils the page, so it is the last test.
  test("inherits none of the game's texture defaults, on a GPU that cannot filter floats", async () => {
    const lit = await rig.run(async (kit) => {
      const { prototype } = WebGL2RenderingContext;
      const { getExtension } = prototype;
      prototype.getExtension = function (name) {
        return name === 'OES_texture_float_linear' ? null : getExtension.call(this, name);
      };
      const renderer = await kit.createRenderer();
      const { TextureSource, TextureStyle } = kit.pixi;
      const draw = () => kit.shoot(kit.squares(kit.poolOf([{}]), { texture: kit.atlas }), renderer).lit;
      return [
        [TextureSource, {}],
        [TextureSource, { autoGenerateMipmaps: true }],
        [TextureSource, { maxAnisotropy: 8 }],
        [TextureSource, { resolution: 2, mipLevelCount: 3, minFilter: 'linear' }],
        [TextureStyle, { maxAnisotropy: 8, magFilter: 'linear' }],
      ].map(([type, defaults]) => {
        Object.assign(type.defaultOptions, defaults);
        return draw();
      });
    });
    expect(lit).toEqual([144, 144, 144, 144, 144]);
  });
}
