import { blocksOf } from '../docs/markdown.js';
import { repoPath } from '../support/site.js';
import { readManifest } from './project.js';

export const manifest = await readManifest(repoPath(''));
export const PEERS = Object.keys(manifest.peerDependencies);
export const ENTRY_POINTS = Object.keys(manifest.exports)
  .filter((path) => !path.endsWith('.json'))
  .map((path) => `framemem${path.slice(1)}`);

// An entry point that is on neither list must load with no peer, and bundle for browsers.
export const NEED_A_PEER = ['framemem/bitecs', 'framemem/pixi', 'framemem/three', 'framemem/phaser'];
const NEED_NODE = ['testing', 'playwright', 'vite', 'esbuild', 'rollup', 'webpack'].map((name) => `framemem/${name}`);

export const FOR_BROWSERS = ENTRY_POINTS.filter((name) => !NEED_NODE.includes(name));

export const importAll = (names: string[]) =>
  names.map((name, at) => `export * as entry${at} from '${name}';`).join('\n');

/** Code from which a bundler can drop nothing of these modules. */
export const keepAll = (names: string[]) =>
  names.map((name, at) => `import * as entry${at} from '${name}';\nglobalThis.entry${at} = entry${at};`).join('\n');

export const firstExample = () => blocksOf('README.md').find(({ info }) => info === 'ts').code;

/** The README's example of 0.2.0. Its formula is text, so it needs no plugin. */
export const TEXT_EXAMPLE = `import { compileKernel, FrameMemory, Grid, History, List, Pool } from 'framemem';

const memory = new FrameMemory({ frameBytes: 1 << 20, levelBytes: 16 << 20 });
const bullets = new Pool(memory.level, { capacity: 10_000, columns: { x: Float32Array, y: Float32Array } });
const fall = compileKernel(bullets, ['speed'], 'y += speed; if (y > 600) kill();'); // a formula: one SIMD loop
const grid = new Grid(bullets, { x: 'x', y: 'y', cellSize: 16 });
const hits = new List(Int32Array, memory.frame);
const history = new History(memory.level, { bytes: 8 << 20 });

// In a game, your own loop runs the ticks.
for (let tick = 0; tick < 100; tick++) {
  history.save(tick);
  bullets.columns.x[bullets.spawn()] = 40 * (tick % 10);
  fall(10);
  grid.rebuild();
  grid.within(200, 300, 50, hits); // the bullets near a shield
  for (let hit = 0; hit < hits.length; hit++) bullets.kill(hits.get(hit));
  memory.endTick(); // removes killed rows, and frees the frame arena
}

history.restore(20); // rewind
console.log(bullets.count); // 20
`;
