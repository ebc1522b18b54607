import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { ENTRY_POINTS, FOR_BROWSERS, importAll, keepAll, TEXT_EXAMPLE } from './contents.js';
import { bundle, compile, run, writeFiles } from './project.js';

const MAX_CORE_BYTES = 10_950;
const RESOLUTIONS = {
  bundler: { module: 'preserve', moduleResolution: 'bundler' },
  nodenext: { module: 'nodenext', moduleResolution: 'nodenext' },
};

/** Tests the package in a project that has it and its peers in node_modules. */
export function testBuiltPackage(project: string) {
  test('a game with formula text runs in Node', async () => {
    const folder = join(project, 'in-node');
    expect(await compile(folder, `${TEXT_EXAMPLE}\nconsole.log('finished');`, RESOLUTIONS.nodenext)).toEqual([]);
    expect(await run(folder, process.execPath, 'main.js')).toContain('finished');
  });

  describe('a bundle', () => {
    const bundleOf = (names: string) =>
      bundle(join(project, 'size'), `import { ${names} } from 'framemem';\nglobalThis.kept = [${names}];`);

    test(`of FrameMemory and Pool is at most ${MAX_CORE_BYTES} bytes gzipped`, async () => {
      expect(gzipSync((await bundleOf('FrameMemory, Pool')).code).length).toBeLessThanOrEqual(MAX_CORE_BYTES);
    });

    test('of them holds nothing but the core, and no kernel until one is imported', async () => {
      const { code, modules } = await bundleOf('FrameMemory, Pool');
      expect(modules.filter((file) => !/\/framemem\/dist\/core\/|\/size\/main\.js$/.test(file))).toEqual([]);
      expect(code).not.toContain('WebAssembly.Module');
      expect((await bundleOf('FrameMemory, Pool, addScaled')).code).toContain('WebAssembly.Module');
    });
  });

  test('the bitECS layer loads in Node', async () => {
    await writeFiles(project, { 'load.js': importAll(['framemem/bitecs']) });
    await run(project, process.execPath, 'load.js');
  });

  test('Vite bundles each entry point for browsers, with no module of Node', async () => {
    const modules = (await bundle(join(project, 'all'), keepAll(FOR_BROWSERS))).modules.join('\n');
    for (const folder of ['core', 'bitecs', 'pixi', 'profiler', 'hud']) expect(modules).toContain(`/dist/${folder}/`);
    expect(modules).not.toContain('vite-browser-external');
  });

  describe.each(Object.keys(RESOLUTIONS))('under %s', (resolution) => {
    /** The errors of importing `names`. One made on purpose shows that the checker got as far as our types. */
    async function check(names: string[], options: object) {
      const code = `${importAll(names)}\nimport { Arena } from 'framemem';\nnew Arena({ size: 1 });`;
      const errors = await compile(join(project, resolution), code, { ...RESOLUTIONS[resolution], ...options });
      const others = errors.filter((error) => !/^main\.ts.*'size'/.test(error));
      expect(errors.length - others.length).toBe(1);
      return others;
    }

    test('the types of every entry point resolve', async () => {
      expect(await check(ENTRY_POINTS, { lib: ['es2022', 'dom'], types: ['node'] })).toEqual([]);
    });

    test('those of the core, the profiler and the bitECS layer need neither the DOM nor Node', async () => {
      const names = ['framemem', 'framemem/profiler', 'framemem/bitecs'];
      expect(await check(names, { lib: ['es2022'] })).toEqual([]);
    });

    test("control: the HUD's do need the DOM", async () => {
      const errors = await check(['framemem/hud'], { lib: ['es2022'] });
      expect(errors.join('\n')).toMatch(/framemem\/dist\/hud\/.*Cannot find name/);
    });
  });
}
