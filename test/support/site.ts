import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build, type InlineConfig, mergeConfig, preview } from 'vite';

export const repoPath = (path: string) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

export interface Site {
  /** Ends in a slash. */
  url: string;
  close(): Promise<void>;
}

/** Builds every page directly inside a folder of this repository, unminified, and serves them on a free local port. */
export async function serveSite(folder: string, overrides: InlineConfig = {}): Promise<Site> {
  const root = repoPath(folder);
  const outDir = await mkdtemp(join(tmpdir(), 'framemem-site-'));
  const input = (await readdir(root)).filter((file) => file.endsWith('.html')).map((file) => join(root, file));
  const defaults: InlineConfig = {
    configFile: repoPath('vite.config.ts'),
    root,
    logLevel: 'error',
    build: { outDir, minify: false, rolldownOptions: { input } },
    preview: { host: '127.0.0.1', port: 0 },
  };
  const config = mergeConfig(defaults, overrides);
  await build(config);
  const server = await preview(config);
  return {
    url: server.resolvedUrls?.local[0] ?? '',
    async close() {
      await server.close();
      await rm(outDir, { recursive: true });
    },
  };
}
