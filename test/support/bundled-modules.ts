import { build } from 'vite';
import { repoPath } from './site.js';

/** The files that a game ships if it imports these names. */
export function modulesFor(names: string) {
  const code = `import { ${names} } from 'framemem';\nglobalThis.kept = [${names}];`;
  const game = {
    name: 'game',
    resolveId: (id) => (id.endsWith('game') ? '\0game' : null),
    load: (id) => (id === '\0game' ? code : null),
  };
  return modulesOf('game', [game]);
}

/** The files that a game with this entry ships. */
export async function modulesOf(input: string, plugins = []) {
  const { output } = await build({
    configFile: repoPath('vite.config.ts'),
    logLevel: 'error',
    plugins,
    build: { write: false, sourcemap: false, rolldownOptions: { input, preserveEntrySignatures: 'strict' } },
  });
  return Object.entries(output[0].modules)
    .flatMap(([file, { renderedLength }]) => (renderedLength ? [file] : []))
    .join();
}
