import { expect, test } from 'vitest';
import { EDGE_PIXELS, type Rig } from '../draw/rig.js';

export function expectAlike({ lit, differences }, leastLit = 1000) {
  expect(lit).toBeGreaterThan(leastLit);
  expect(differences).toBeLessThanOrEqual(EDGE_PIXELS);
}

export function meshes({ run, name }: Rig) {
  test.each([
    ['quaternion scales scaleZ color alpha velocity', 0.3],
    ['direction scale previous', -0.25],
  ])('rows with %s look like an InstancedMesh', async (roles, timeOffset) => {
    const result = await run(
      (kit, { roles, timeOffset }) => {
        const upright = { x: -4, y: 3, z: 0, previousX: -4, previousY: 3, previousZ: 0, directionY: 2 };
        const rows = [...kit.crowd(20), { ...kit.crowd(1)[0], ...upright, directionX: 0, directionZ: 0 }];
        rows.push({ ...kit.crowd(2)[1], directionX: 0, directionY: 0, directionZ: 0, qx: 0, qy: 0, qz: 0, qw: 0 });
        const material = new kit.three.MeshLambertMaterial({ color: 0xffe0c0, map: kit.map });
        const pair = kit.meshesOf(rows, { material, columns: kit.rolesOf(...roles.split(' ')), timeOffset });
        for (const mesh of pair) mesh.rotation.y = 0.4;
        const alike = kit.compare(pair);
        pair[0].pool.kill(0);
        return { ...alike, control: kit.compare(pair).differences };
      },
      { roles, timeOffset },
    );
    expectAlike(result);
    expect(result.control).toBeGreaterThan(30);
  });

  test('it casts and receives shadows as an InstancedMesh does', async () => {
    const result = await run(compareShadows, 'DirectionalLight');
    expectShadows(result);
  });

  // WebGPURenderer makes no use of an object's own shadow materials.
  test.runIf(name === 'webgl').each(['DirectionalLight', 'PointLight'])(
    'under a %s, each of its materials cuts out, displaces and clips its own shadow',
    async (light) => {
      const results = await run(compareShapedShadows, light);
      expect(results.filter(({ differences, changed }) => differences > EDGE_PIXELS || changed < 50)).toEqual([]);
    },
  );

  test('shares its material, follows its changes, and takes another material and geometry', async () => {
    const results = await run((kit) => {
      const material = new kit.three.MeshBasicMaterial({ color: 0xff8000 });
      const pairs = [6, 9].map((count) => kit.meshesOf(kit.crowd(count), { material }));
      const plain = new kit.three.Mesh(kit.geometry, material);
      let before = kit.shoot();
      const steps = [
        () => {},
        () => material.color.set(0x0080ff),
        () => Object.assign(pairs[0][0].material, { map: kit.map, needsUpdate: true }),
        () => {
          for (const mesh of pairs[1]) mesh.material = kit.basic;
        },
        () => {
          for (const mesh of pairs[1]) mesh.geometry = new kit.three.ConeGeometry();
        },
      ];
      return steps.map((step) => {
        step();
        const shot = kit.shoot(plain, pairs[0][0], pairs[1][0]);
        const changed = shot.differences(before);
        before = shot;
        return { lit: changed, differences: shot.differences(kit.shoot(plain, pairs[0][1], pairs[1][1])) };
      });
    });
    for (const result of results) expectAlike(result, 300);
  });

  test("draws with the scene's overrideMaterial, and beside a hook of the game's own", async () => {
    const result = await run((kit) => {
      const pair = kit.meshesOf(kit.crowd(10), { columns: kit.rolesOf('quaternion') });
      let calls = 0;
      pair[0].onBeforeRender = () => calls++;
      const { MeshNormalMaterial } = kit.three;
      kit.scene.overrideMaterial = new (
        kit.rendererName === 'webgl' ? MeshNormalMaterial : kit.nodes.MeshNormalNodeMaterial
      )();
      const alike = kit.compare(pair);
      kit.scene.overrideMaterial = null;
      return { ...alike, calls };
    });
    expectAlike(result);
    expect(result.calls).toBe(1);
  });

  test("keeps a material's own shader code", async () => {
    const result = await run((kit) => {
      const { tsl } = kit;
      const material = new (
        kit.rendererName === 'webgl' ? kit.three.MeshBasicMaterial : kit.nodes.MeshBasicNodeMaterial
      )();
      material.positionNode = tsl.positionLocal.add(tsl.vec3(0, 1, 0));
      material.colorNode = tsl.vec3(1, 0, 1);
      material.onBeforeCompile = (shader) => {
        shader.fragmentShader = shader.fragmentShader.replace('#include <map_fragment>', '$&\ndiffuseColor.g = 0.0;');
      };
      const pair = kit.meshesOf(kit.crowd(10), { material, columns: kit.rolesOf('color') });
      const greens = kit.shoot(pair[0]).data.filter((value, at) => at % 4 === 1 && value > 0).length;
      return { ...kit.compare(pair), greens };
    });
    expectAlike(result);
    expect(result.greens).toBe(0);
  });

  test("a row's alpha makes a transparent material fainter", async () => {
    const result = await run((kit) => {
      const shoot = (opacity, alpha) => {
        const material = new kit.three.MeshBasicMaterial({ transparent: true, opacity });
        return kit.shoot(kit.meshesOf([{ x: 0, y: 0, z: 0, alpha }], { material, columns: kit.rolesOf('alpha') })[0]);
      };
      const faint = shoot(1, 0.4);
      return [faint.differences(shoot(0.4, 7)), faint.differences(shoot(1, 1)) > 100, shoot(1, Number.NaN).lit];
    });
    expect(result).toEqual([0, true, 0]);
  });

  test("the other renderer's kind of material is an error that says so", async () => {
    const message = await run(async (kit) => {
      const renderer = await kit.createRenderer();
      const material =
        kit.rendererName === 'webgl' ? new kit.nodes.MeshBasicNodeMaterial() : new kit.three.ShaderMaterial();
      try {
        renderer.render(kit.meshesOf(kit.crowd(1), { material })[0], kit.camera);
      } catch (error) {
        return error.message;
      } finally {
        renderer.dispose();
      }
    });
    const expected = name === 'webgl' ? 'MeshBasicNodeMaterial on WebGLRenderer' : 'ShaderMaterial on WebGPURenderer';
    expect(message).toContain(`PoolMesh of Pool "rows" cannot draw a ${expected}.`);
  });
}

/** Runs in the page. */
async function compareShadows(kit, lightType) {
  const { three } = kit;
  const light = new three[lightType](0xffffff, lightType === 'DirectionalLight' ? 3 : 200);
  light.position.set(-1, 8, 2);
  light.castShadow = true;
  light.shadow.mapSize.set(256, 256);
  const material = new three.MeshLambertMaterial();
  const floor = new three.Mesh(new three.PlaneGeometry(14, 14).rotateX(-Math.PI / 2).translate(0, -4, 0), material);
  const roof = new three.Mesh(new three.BoxGeometry(2, 0.1, 4).translate(-1, 5, 1), material);
  floor.receiveShadow = roof.castShadow = true;
  const [ours, theirs] = kit.meshesOf(kit.crowd(12), { material, columns: kit.rolesOf('quaternion', 'scale') });
  const shoot = (mesh, castShadow, receiveShadow) =>
    kit.shootInNewFrame(light, floor, roof, Object.assign(mesh, { castShadow, receiveShadow }));
  const shot = await shoot(ours, true, true);
  return {
    lit: shot.lit,
    differences: shot.differences(await shoot(theirs, true, true)),
    cast: shot.differences(await shoot(ours, false, true)),
    received: shot.differences(await shoot(ours, true, false)),
  };
}

/** Gives two groups one pair of materials after another. Only their shadows are in sight. */
function compareShapedShadows(kit, lightType) {
  const { three } = kit;
  const light = new three[lightType](0xffffff, lightType === 'DirectionalLight' ? 3 : 200);
  light.position.set(0, 9, 0.1);
  light.castShadow = true;
  const ground = new three.PlaneGeometry(14, 14).rotateX(-Math.PI / 2).translate(0, -2, 0);
  const floor = Object.assign(new three.Mesh(ground, new three.MeshLambertMaterial()), { receiveShadow: true });
  const geometry = new three.PlaneGeometry(4, 4, 1, 2).rotateX(-Math.PI / 2);
  geometry.addGroup(0, 6, 0);
  geometry.addGroup(6, 6, 1);
  const stripes = (...values) => {
    const bytes = Uint8Array.from(values.flatMap((value) => [value, value, value, value]));
    return Object.assign(new three.DataTexture(bytes, values.length, 1), { needsUpdate: true });
  };
  const [left, right] = [stripes(255, 0), stripes(0, 255)];
  const cut = (textures) => ({ ...textures, alphaTest: 0.5 });
  const clip = (x) => ({ clipShadows: true, clippingPlanes: [new three.Plane(new three.Vector3(x, 0, 0))] });
  const hidden = { side: three.DoubleSide, colorWrite: false, depthWrite: false };
  const meshes = kit.meshesOf([{ x: 0, y: 1, z: 0 }], { geometry });
  let before = kit.shoot(light, floor);
  kit.renderer.localClippingEnabled = true;
  const results = [
    [cut({ map: left }), cut({ map: right })],
    [cut({ alphaMap: right }), cut({ alphaMap: left })],
    [{}, cut({ map: left })],
    [{}, { displacementMap: stripes(255), displacementScale: 3, displacementBias: 1, ...clip(1) }],
    [clip(-1), clip(1)],
  ].map((pair) => {
    const material = pair.map((options) => new three.MeshLambertMaterial({ ...hidden, ...options }));
    const [shot, wanted] = meshes.map((mesh) =>
      kit.shoot(light, floor, Object.assign(mesh, { material, castShadow: true })),
    );
    const changed = wanted.differences(before);
    before = wanted;
    return { changed, differences: shot.differences(wanted) };
  });
  kit.renderer.localClippingEnabled = false;
  return results;
}

function expectShadows(result) {
  expectAlike(result);
  expect(Math.min(result.cast, result.received)).toBeGreaterThan(100);
}

const MATERIALS = ['Basic', 'Lambert', 'Phong', 'Toon', 'Standard', 'Physical', 'Matcap', 'Normal', 'Depth'];

/** Each needs shaders of its own, which are slow to compile without a GPU. */
export function everyMaterialAndLight({ run, name }: Rig) {
  test.each(['PointLight', 'SpotLight'])('shadows from a %s', async (light) => {
    expectShadows(await run(compareShadows, light));
  });

  // WebGPURenderer has no MeshDepthMaterial.
  test.each(MATERIALS.filter((type) => type !== 'Depth' || name === 'webgl'))('a Mesh%sMaterial', async (type) => {
    const result = await run((kit, type) => {
      const material = new kit.three[`Mesh${type}Material`]();
      const columns = kit.rolesOf('quaternion', 'scales', 'scaleZ', 'color', 'previous', 'order');
      return kit.compare(kit.meshesOf(kit.crowd(20), { material, columns, timeOffset: -0.5 }));
    }, type);
    expectAlike(result);
  });

  test.each([
    ['a normal map with tangents', (kit) => [{ normalMap: kit.map }, kit.geometry.clone(), 'computeTangents']],
    ['flat shading and fog', (kit) => [{ flatShading: true }, new kit.three.IcosahedronGeometry(0.7)]],
    [
      'a displacement map',
      (kit) => [{ displacementMap: kit.map, displacementScale: 0.4 }, new kit.three.SphereGeometry(0.5, 8, 6)],
    ],
    ['an alpha test on both sides', (kit) => [{ map: kit.map, alphaTest: 0.7, side: 2 }, kit.geometry]],
    ['a wireframe', (kit) => [{ wireframe: true }, new kit.three.TorusGeometry(0.6, 0.3, 4, 5)]],
  ])('a standard material with %s', async (feature, setUp) => {
    // There it is the InstancedMesh that leaves its tangents unturned.
    if (feature.includes('tangents') && name !== 'webgl' && (await run((kit) => kit.version)) === '187') return;
    const result = await run((kit, source) => {
      const [options, geometry, method] = new Function(`return ${source}`)()(kit);
      if (method) geometry[method]();
      const material = new kit.three.MeshStandardMaterial(options);
      const columns = kit.rolesOf('quaternion', 'scales', 'color');
      kit.scene.fog = options.flatShading ? new kit.three.Fog(0x203040, 8, 16) : null;
      const alike = kit.compare(kit.meshesOf(kit.crowd(12), { geometry, material, columns }));
      kit.scene.fog = null;
      return alike;
    }, String(setUp));
    expectAlike(result, 500);
  });

  test('it is compiled ahead, and drawn though the scene updates no matrices and nothing is culled', async () => {
    const result = await run(async (kit) => {
      const material = new kit.three.MeshPhongMaterial();
      const pair = kit.meshesOf(
        kit.crowd(300).map((row) => ({ ...row, scale: 0.2 })),
        { material, columns: kit.rolesOf('scale') },
      );
      kit.shoot();
      await kit.renderer.compileAsync(pair[0], kit.camera, kit.scene);
      kit.scene.matrixWorldAutoUpdate = pair[0].frustumCulled = false;
      const alike = kit.compare(pair);
      kit.scene.matrixWorldAutoUpdate = true;
      return alike;
    });
    expectAlike(result);
  });

  test('morph targets move every row', async () => {
    const result = await run((kit) => {
      const geometry = kit.geometry.clone();
      geometry.morphAttributes.position = [geometry.clone().scale(2, 0.5, 1).getAttribute('position')];
      const [ours] = kit.meshesOf(kit.crowd(8), { geometry });
      ours.morphTargetInfluences[0] = 1;
      return kit.compare([ours, kit.meshesOf(kit.crowd(8), { geometry: kit.geometry.clone().scale(2, 0.5, 1) })[1]]);
    });
    expectAlike(result, 500);
  });

  test('a material for each group, and vertex colours', async () => {
    const result = await run((kit) => {
      const { three } = kit;
      const geometry = kit.geometry.clone();
      geometry.setAttribute(
        'color',
        new three.BufferAttribute(
          new Float32Array(72).map((_, at) => (at % 5) / 4),
          3,
        ),
      );
      const material = geometry.groups.map(
        (_, side) => new three.MeshBasicMaterial({ color: 0xffffff >> side, vertexColors: side < 3 }),
      );
      return kit.compare(
        kit.meshesOf(kit.crowd(12), { geometry, material, columns: kit.rolesOf('quaternion', 'color') }),
      );
    });
    expectAlike(result);
  });

  test.runIf(name === 'webgl')('a ShaderMaterial that reads instanceMatrix, on two meshes', async () => {
    const result = await run((kit) => {
      const material = new kit.three.ShaderMaterial({
        vertexShader:
          'void main() { gl_Position = projectionMatrix * modelViewMatrix * instanceMatrix * vec4(position, 1.0); }',
      });
      const [first, second] = [5, 8].map((count) => kit.meshesOf(kit.crowd(count), { material }));
      const shot = kit.shoot(first[0], second[0]);
      return { lit: shot.lit, differences: shot.differences(kit.shoot(first[1], second[1])) };
    });
    expectAlike(result);
  });
}
