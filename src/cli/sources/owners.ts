import { unescape as decodePath } from 'node:querystring';
import type { Owner } from '../profile-data.js';

const NAME = '(?<name>(?:@[^/]+/)?[^/@]+)';

/** Where a package's name stands in a script's address, most telling first. */
const PACKAGE_PATTERNS = [
  // Vite's pre-bundled packages, if they have no map. It writes "_" for "/" and "__" for ".".
  /\/\.vite\/deps[^/]*\/(?<bundled>[^/]+)\.js$/,
  new RegExp(`.*/node_modules/${NAME}`),
  /\/@(?<name>vite)\/(?:client|env)$/,
  new RegExp(`^(?:unpkg\\.com|esm\\.sh|esm\\.run|cdn\\.skypack\\.dev|cdn\\.jsdelivr\\.net/npm)/${NAME}`),
  new RegExp(`^cdnjs\\.cloudflare\\.com/ajax/libs/${NAME}`),
  // A package's own distribution, copied beside the game.
  /\/(?:vendor|third[-_]party)\/(?<name>[^/]+?)(?:\/|(?:\.min)?\.m?js$)/,
];

function packageOf(hostAndPath: string): string {
  for (const pattern of PACKAGE_PATTERNS) {
    const { name, bundled } = pattern.exec(hostAndPath)?.groups ?? {};
    if (name || bundled) return name ?? bundled.replaceAll('__', '.').replace(/^(@[^_]+)_/, '$1/');
  }
  return '';
}

/** A source's short name and its owner. `isIgnored` says that its source map lists it as third-party code. */
export function describeFile(address: string, isIgnored = false): Owner & { file: string } {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  const path = url?.protocol === 'data:' ? '(data URL)' : decodePath(url?.pathname ?? address);
  const file = path
    .replace(/^.*\/node_modules\//, '')
    .replace(/^\/(@fs\/)?/, '')
    .replace(/(^|\/)$/, '$1index.html');
  const packageName = packageOf(`${url?.host ?? '/'}${path}`) || (isIgnored ? file : '');
  return { file, packageName, origin: packageName ? 'package' : 'game' };
}
