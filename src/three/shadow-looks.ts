import type { Material, MeshDepthMaterial, Texture } from 'three';

/** 0 for no texture, or else from 1 to 4, by the set of UVs that it reads. */
const uvSetOf = (texture: Texture | null | undefined): number => (texture ? texture.channel + 1 : 0);

/** Equal for shadow materials that can share a shader. Without an alpha test, two of the textures have no effect. */
function shaderKeyOf({ alphaTest, map, alphaMap, displacementMap }: MeshDepthMaterial): number {
  return (alphaTest > 0 ? 8 * uvSetOf(map) + uvSetOf(alphaMap) : 0) * 8 + uvSetOf(displacementMap);
}

/**
 * `WebGLRenderer` keeps a shadow material for each material that is cut out or displaced, unless the object brings its
 * own, as a `PoolMesh` must. It then copies each material's textures into that one, and notices no change.
 */
export class ShadowLooks {
  private readonly shaderKeys = new WeakMap<Material, number>();

  /** Makes the renderer draw with what it has just copied from `source` into `shadow`, which is a view. */
  follow(shadow: MeshDepthMaterial, source: Material): void {
    // The renderer sends uniforms and clipping planes again only for another id.
    Reflect.set(shadow, 'id', Reflect.get(source, 'id'));
    const key = shaderKeyOf(shadow);
    if (key === this.shaderKeys.get(shadow)) return;
    this.shaderKeys.set(shadow, key);
    shadow.needsUpdate = true;
  }
}
