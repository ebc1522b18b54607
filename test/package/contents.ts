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
