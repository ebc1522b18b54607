import { createUnplugin, type NativeBuildContext } from 'unplugin';

const SCRIPT = /^[^?]*\.[cm]?[jt]sx?($|\?(?!(.*&)?(raw|url)\b))|[?&][^?]*\.[jt]sx?$/;
/** Only a file that has one of these is parsed. The bundler itself does the test, where it can. */
const MAY_HAVE_FORMULA = /\bcompile(Kernel|Spawner)\b|(^|[{/;])\s*["']use formula["']/m;
/** Without one of these, the compiler's name is another library's, or the file is framemem's own. */
const IS_USER = /["']framemem["']|(^|[{/;])\s*["']use formula["']/m;

/**
 * Hiding the plugin's code from a type checker adds lines. Other bundlers join all source maps, but webpack leaves that to
 * each loader, and esbuild-loader does not do it. So there, only ts-loader gets those lines.
 */
function mayCheckTypes(build: NativeBuildContext | undefined): boolean {
  if (build?.framework !== 'webpack') return true;
  const loaders: { path: string }[] = build.loaderContext?.loaders ?? [];
  return loaders.some(({ path }) => /[\\/]ts-loader[\\/]/.test(path));
}

export const unplugin = createUnplugin<undefined, false>((_options, { framework }) => ({
  name: 'framemem',
  // Before any plugin that compiles or minifies.
  enforce: 'pre',
  transform: {
    order: 'pre',
    filter: { id: SCRIPT, code: MAY_HAVE_FORMULA },
    async handler(code, id) {
      if (!IS_USER.test(code)) return undefined;
      // Loading the parser takes a moment, which a build with no formula is spared.
      const { transform } = await import('./transform.js');
      // Rollup's TypeScript plugin hands over a file that it has already compiled.
      const earlierMap = framework === 'rollup' ? () => Object(this).getCombinedSourcemap() : undefined;
      return transform(code, id, { earlierMap, mayCheckTypes: mayCheckTypes(this.getNativeBuildContext?.()) });
    },
  },
}));
