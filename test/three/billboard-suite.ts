import { expect, test } from 'vitest';
import type { Rig } from '../draw/rig.js';
import { expectAlike } from './mesh-suite.js';

export function billboards({ run }: Rig) {
  test('sorted rows with every role look like Sprites, from either side', async () => {
    const results = await run((kit) => {
      const { three } = kit;
      const rows = kit.crowd(24).map((row) => ({ ...row, scale: row.scale * 2 }));
      const material = new three.SpriteMaterial({ map: kit.map, color: 0xffe0e0, rotation: 0.2, depthWrite: false });
      const columns = kit.rolesOf('scales', 'rotation', 'color', 'alpha', 'frame', 'previous');
      const hidden = [{ scale: 9, frame: 4 }, { scale: 9 }];
      const pool = kit.poolOf([...rows, ...hidden]);
      pool.kill(pool.count - 1);
      const ours = new kit.PoolBillboards({ pool, material, columns, frames: { across: 2, down: 2 }, sort: true });
      ours.timeOffset = -0.25;
      ours.center.set(0.3, 0.8);
      const maps = [0, 1, 2, 3].map((frame) => {
        const map = kit.map.clone();
        map.repeat.set(0.5, 0.5);
        map.offset.set((frame & 1) / 2, frame < 2 ? 0.5 : 0);
        return map;
      });
      const mapOf = (frame) => maps[frame];
      const theirs = kit.spritesOf(rows, { material, columns, mapOf, timeOffset: -0.25, center: ours.center });
      const results = [0.3, 3].map((turn) => {
        for (const object of [ours, theirs]) object.rotation.y = turn;
        return kit.compare([ours, theirs]);
      });
      const unsorted = new kit.PoolBillboards({ pool, material, columns, frames: { across: 2, down: 2 } });
      Object.assign(unsorted, { timeOffset: -0.25 }).center.copy(ours.center);
      unsorted.rotation.y = 3;
      return [...results, kit.compare([unsorted, theirs])];
    });
    const control = results.pop();
    for (const result of results) expectAlike(result);
    expect(control.differences).toBeGreaterThan(300);
  });

  test('additive rows of one size on the screen look like Sprites, in fog and under a scaled parent', async () => {
    const result = await run((kit) => {
      const { three } = kit;
      const rows = kit.crowd(12).map((row) => ({ ...row, scale: row.scale / 10 }));
      const options = { blending: three.AdditiveBlending, depthWrite: false, sizeAttenuation: false };
      const material = new three.SpriteMaterial({ map: kit.map, ...options });
      const columns = kit.rolesOf('scale', 'velocity');
      const pool = kit.poolOf([...rows, { scale: 9 }]);
      pool.kill(rows.length);
      const ours = Object.assign(new kit.PoolBillboards({ pool, material, columns }), { timeOffset: 0.2 });
      const pair = [ours, kit.spritesOf(rows, { material, columns, timeOffset: 0.2 })];
      for (const object of pair) object.scale.set(1.2, 0.8, 1);
      kit.scene.fog = new three.Fog(0x402000, 8, 20);
      const alike = kit.compare(pair);
      kit.scene.fog = null;
      return alike;
    });
    expectAlike(result);
  });

  test('a negative scale mirrors, as a reversed area does', async () => {
    const result = await run((kit) => {
      const material = new kit.three.SpriteMaterial({ map: kit.map });
      const of = (scaleX, area) =>
        new kit.PoolBillboards({
          pool: kit.poolOf([{ scale: 5, scaleX }]),
          material,
          columns: kit.rolesOf('scales'),
          frames: [{ y: 0.5, height: 0.5, ...area }],
        });
      const mirrored = of(-1, { x: 0, width: 0.5 });
      const control = kit.compare([mirrored, of(1, { x: 0, width: 0.5 })]).differences;
      return { ...kit.compare([mirrored, of(1, { x: 0.5, width: -0.5 })]), control };
    });
    expectAlike(result);
    expect(result.control).toBeGreaterThan(1000);
  });

  test('it casts no shadow, even if asked to', { tags: 'soak' }, async () => {
    const differences = await run(async (kit) => {
      const { three } = kit;
      const light = Object.assign(new three.DirectionalLight(), { castShadow: true });
      light.shadow.mapSize.set(64, 64);
      light.position.set(0, 8, 0);
      const floor = new three.Mesh(new three.BoxGeometry(9, 1, 9).translate(0, -3, 0), new three.MeshLambertMaterial());
      floor.receiveShadow = true;
      const particles = new kit.PoolBillboards({ pool: kit.poolOf([{ scale: 3 }]), columns: kit.rolesOf('scale') });
      const plain = await kit.shootInNewFrame(light, floor, particles);
      particles.castShadow = true;
      return (await kit.shootInNewFrame(light, floor, particles)).differences(plain);
    });
    expect(differences).toBe(0);
  });

  test('it is left out of a pass with an overrideMaterial', async () => {
    const lit = await run((kit) => {
      const particles = new kit.PoolBillboards({ pool: kit.poolOf([{}]), columns: kit.rolesOf() });
      const alone = kit.shoot(particles).lit;
      kit.scene.overrideMaterial = kit.rendererName === 'webgl' ? kit.basic : new kit.nodes.MeshBasicNodeMaterial();
      const overridden = kit.shoot(particles).lit;
      kit.scene.overrideMaterial = null;
      return [alone > 100, overridden];
    });
    expect(lit).toEqual([true, 0]);
  });
}
