export const CORNERS_PER_QUAD = 4;
export const INDICES_PER_QUAD = 6;

/**
 * Two triangles for each quad, cut from its first corner to its third. A shader finds the row and the corner from the
 * vertex's number. That is one plain draw: SwiftShader takes several times as long over one instance for each quad.
 */
export function quadIndices(quads: number): Uint32Array<ArrayBuffer> {
  const indices = new Uint32Array(quads * INDICES_PER_QUAD);
  for (let at = 0, first = 0; at < indices.length; at += INDICES_PER_QUAD, first += CORNERS_PER_QUAD) {
    indices[at] = indices[at + 3] = first;
    indices[at + 1] = first + 1;
    indices[at + 2] = indices[at + 4] = first + 2;
    indices[at + 5] = first + 3;
  }
  return indices;
}
