import { build } from 'vite';
import { repoPath } from './site.js';

/** The files that a game ships if it imports these names. */
export async function modulesFor(names: string) {
  const code = `import { ${names} } from 'framemem';\nglobalThis.kept = [${names}];`;
  const game = {
    name: 'game',
    resolveId: (id) => (id.endsWith('game') ? '\0game' : null),
    load: (id) => (id === '\0game' ? code : null),
  };
  const { output } = await build({
    configFile: repoPath('vite.config.ts'),
    logLevel: 'error',
    plugins: [game],
    build: { write: false, sourcemap: false, rolldownOptions: { input: 'game' } },
  });
  return Object.entries(output[0].modules)
    .flatMap(([file, { renderedLength }]) => (renderedLength ? [file] : []))
    .join();
}
