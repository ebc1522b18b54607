import { unescape as decodePath } from 'node:querystring';
import picomatch from 'picomatch';
import type { Owner } from '../profile-data.js';

const NAME = '(?<name>(?:@[^/]+/)?[^/@]+)';
/** What follows a library's name in the name of its distribution, as in "phaser-3.80.1.min.js". */
const EDITION =
  '(?:[.-](?:min|max|module|esm|es|umd|iife|core|global|legacy|compat|webgpu|wasm|arcade-physics|v?\\d+))*';
const WELL_KNOWN =
  'phaser|pixi|three|babylon|playcanvas|melonjs|kaboom|kaplay|excalibur|littlejs|kontra|crafty|cocos2d|c3runtime|' +
  'aframe|p5|createjs|easeljs|konva|planck|box2d|rapier[23]d|howler|gsap|lodash|jquery|bitecs|' +
  // A game has files of its own with these names, so only an edition counts.
  '(?:ammo|cannon|matter)(?!\\.m?js$)';

/** Where a package's name stands in a script's address, most telling first. */
const PACKAGE_PATTERNS = [
  // Vite's pre-bundled packages, if they have no map. It writes "_" for "/" and "__" for ".".
  /\/\.vite\/deps[^/]*\/(?<bundled>[^/]+)\.js$/,
  new RegExp(`.*/node_modules/${NAME}`),
  /\/@(?<name>vite)\/(?:client|env)$/,
  new RegExp(`^(?:unpkg\\.com|esm\\.sh|esm\\.run|cdn\\.skypack\\.dev|cdn\\.jsdelivr\\.net/npm)/${NAME}`),
  new RegExp(`^cdnjs\\.cloudflare\\.com/ajax/libs/${NAME}`),
  new RegExp(`/(?<name>${WELL_KNOWN})${EDITION}\\.m?js$`, 'i'),
];
/** A library that was copied beside the game. By custom, src/lib holds the game's own code. */
const LIBRARY_FOLDER = new RegExp(
  `/(?:vendors?|third[-_]party|(?<!/src/)libs?|libraries|bower_components)/(?<name>[^/]+?)(?:/|${EDITION}\\.[cm]?js$)`,
);

function pathOf(address: string): string {
  const [, scheme] = /^(data|blob):/.exec(address) ?? [];
  return scheme ? `(${scheme} URL)` : decodePath(URL.canParse(address) ? new URL(address).pathname : address);
}

export const scriptName = (url: string): string => pathOf(url).split('/').at(-1) || 'unnamed';

/** Tells the game's files from those of its libraries. */
export class Owners {
  private readonly pageFolder: string;
  private readonly rules: { matches: (file: string) => boolean; isLibrary: boolean }[];

  /** `libraries` are globs of further files that are not the game's. One that starts with "!" claims files for it. */
  constructor(pageUrl: string, libraries: string[] = []) {
    this.pageFolder = pathOf(pageUrl).replace(/[^/]*$/, '');
    this.rules = libraries.map((glob) => {
      const pattern = glob.replace(/^!?(\.?\/)?/, '').replace(/\/$/, '');
      return { matches: picomatch([`**/${pattern}`, `**/${pattern}/**`], { dot: true }), isLibrary: glob[0] !== '!' };
    });
  }

  /** A source's short name and its owner. `isIgnored` says that its source map lists it as third-party code. */
  describe(address: string, isIgnored = false): Owner & { file: string } {
    const path = pathOf(address);
    const fromPage = path.startsWith(this.pageFolder) ? path.slice(this.pageFolder.length) : path;
    // Vite serves a file outside its root under /@fs, by its absolute path. On Windows that starts with a drive.
    const file = (address.startsWith('file:') ? fromPage : path.replace(/^\/(@fs(?=\/))?/, ''))
      .replace(/^(.*\/)?node_modules\/|^\/(?=[A-Za-z]:\/)/, '')
      .replace(/(^|\/)$/, '$1index.html');
    const known = packageOf(`${URL.canParse(address) ? new URL(address).host : '/'}${path}`);
    const recognised = known || (LIBRARY_FOLDER.exec(`/${fromPage}`)?.groups?.name ?? '');
    const rule = this.rules.findLast(({ matches }) => matches(file));
    const isLibrary = rule?.isLibrary ?? (recognised !== '' || isIgnored);
    return { file, packageName: isLibrary ? recognised || file : '', origin: isLibrary ? 'package' : 'game' };
  }
}

function packageOf(hostAndPath: string): string {
  for (const pattern of PACKAGE_PATTERNS) {
    const { name, bundled } = pattern.exec(hostAndPath)?.groups ?? {};
    if (name || bundled) return name ?? bundled.replaceAll('__', '.').replace(/^(@[^_]+)_/, '$1/');
  }
  return '';
}
