export const TILE = 32;
/** The map is a square of this many tiles each way. */
export const SIDE = 84;
export const MIDDLE = (SIDE * TILE) / 2;

const BORDER = 2;
const BLOCK = 10;

/** Each block of the map has a bar, a post or a corner, with streets all round it. */
function isWall(column: number, line: number): boolean {
  const [x, y] = [column - BORDER, line - BORDER];
  if (Math.min(x, y) < 0 || Math.max(column, line) >= SIDE - BORDER) return true;
  const [across, down] = [(x % BLOCK) - 3, (y % BLOCK) - 3];
  if (Math.min(across, down) < 0 || Math.max(across, down) > 4) return false;
  const shape = (Math.floor(x / BLOCK) * 7 + Math.floor(y / BLOCK) * 3) % 5;
  return [across < 2, down < 2, across < 2 || down < 2, across > 2 && down > 2, across > 2 || down > 2][shape];
}

export const WALLS = Uint8Array.from({ length: SIDE * SIDE }, (_, tile) =>
  Number(isWall(tile % SIDE, Math.floor(tile / SIDE))),
);

export function tileAt(x: number, y: number): number {
  'use formula';
  return Math.floor(y / TILE) * SIDE + Math.floor(x / TILE);
}

/** Moves as far as the walls allow, sliding along them. */
export function slide(body: Record<'x' | 'y' | 'previousX' | 'previousY', number>, stepX: number, stepY: number): void {
  'use formula';
  body.previousX = body.x;
  body.previousY = body.y;
  if (!WALLS[tileAt(body.x + stepX, body.y)]) body.x += stepX;
  if (!WALLS[tileAt(body.x, body.y + stepY)]) body.y += stepY;
}
