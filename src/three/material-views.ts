import { Material, type WebGLProgramParametersWithUniforms, type WebGLRenderer } from 'three';

export type GlShader = WebGLProgramParametersWithUniforms;

/** How an object makes a material read its rows. */
export interface MaterialPatch {
  /** Equal for patches that give equal GLSL. */
  key(): string;
  /** Throws a `TypeError` for a material that it cannot patch. */
  check(material: Material): void;
  /** For `WebGLRenderer`. */
  patchShader(shader: GlShader, material: Material): void;
  /** The properties that it replaces: mostly nodes, which only `WebGPURenderer` reads. */
  overridesFor(material: Material): Record<string, unknown>;
}

const sourcesOfViews = /* @__PURE__ */ new WeakMap<Material, Material>();

/**
 * A material that reads and writes every property of `source`, except that it reads `overrides` in their place. A
 * renderer takes it for another material. So `source` stays unpatched, may be shared, and shows its changes at once.
 */
function createView(source: Material, overrides: Record<string, () => unknown>): Material {
  const view: Material = Object.create(source);
  for (const key of new Set([...Object.keys(source), ...Object.keys(overrides)])) {
    Object.defineProperty(view, key, {
      get: overrides[key] ?? (() => Reflect.get(source, key)),
      set: (value) => Reflect.set(source, key, value),
      enumerable: true,
      configurable: true,
    });
  }
  const { id, uuid } = new Material() as Material & { id: number };
  const own = { id, uuid, _listeners: undefined, clone: () => source.clone() };
  for (const [key, value] of Object.entries(own)) {
    Object.defineProperty(view, key, { value, writable: true, enumerable: false });
  }
  sourcesOfViews.set(view, source);
  return view;
}

/** One object's patched views of materials. Each lasts until its material or the object is disposed. */
export class MaterialViews {
  private readonly views = new Map<Material, Material>();

  constructor(private readonly patch: MaterialPatch) {}

  /** The same view each time, whether it is given the material or any view of it. */
  viewOf(material: Material): Material {
    const source = sourcesOfViews.get(material) ?? material;
    return this.views.get(source) ?? this.add(source);
  }

  dispose(): void {
    for (const source of this.views.keys()) this.remove({ target: source });
  }

  private add(source: Material): Material {
    const { patch } = this;
    patch.check(source);
    const overrides = Object.entries(patch.overridesFor(source)).map(([key, value]) => [key, () => value]);
    const view = createView(source, {
      ...Object.fromEntries(overrides),
      // WebGPURenderer shares shaders among materials whose properties are equal, and these nodes serve one object.
      nodesId: () => view.uuid,
      // Both take the material's hook as it is now, so that a new hook may call the one that it replaces.
      onBeforeCompile: () => {
        const { onBeforeCompile } = source;
        return (shader: GlShader, renderer: WebGLRenderer) => {
          onBeforeCompile.call(source, shader, renderer);
          patch.patchShader(shader, source);
        };
      },
      customProgramCacheKey: () => {
        const { customProgramCacheKey } = source;
        return () => `${customProgramCacheKey.call(source)} ${patch.key()}`;
      },
    });
    this.views.set(source, view);
    source.addEventListener('dispose', this.remove);
    return view;
  }

  private readonly remove = ({ target: source }: { target: Material }): void => {
    source.removeEventListener('dispose', this.remove);
    this.views.get(source)?.dispose();
    this.views.delete(source);
  };
}
