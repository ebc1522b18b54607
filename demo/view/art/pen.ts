export type Pen = CanvasRenderingContext2D;

/** A picture, drawn in pixels around its centre. */
export interface Picture {
  readonly width: number;
  readonly height: number;
  draw(pen: Pen): void;
}

export const picture = (width: number, height: number, draw: (pen: Pen) => void): Picture => ({ width, height, draw });

export const FULL_CIRCLE = 2 * Math.PI;
export const INK = '#080614';

/** Pairs of x and y. */
export function polygon(points: readonly number[]): Path2D {
  const path = new Path2D();
  for (let at = 0; at < points.length; at += 2) path.lineTo(points[at], points[at + 1]);
  path.closePath();
  return path;
}

/** A symmetric outline, from its right half. */
export function mirrored(half: readonly number[]): Path2D {
  const points = [...half];
  for (let at = half.length - 2; at >= 0; at -= 2) points.push(-half[at], half[at + 1]);
  return polygon(points);
}

/** A part on the right, and its twin on the left. */
export function pair(points: readonly number[]): Path2D {
  const path = polygon(points);
  path.addPath(polygon(points), new DOMMatrix().scale(-1, 1));
  return path;
}

/** `count` copies of a part, around the centre. */
export function around(count: number, points: readonly number[]): Path2D {
  const path = new Path2D();
  for (let copy = 0; copy < count; copy++) path.addPath(polygon(points), new DOMMatrix().rotate((360 * copy) / count));
  return path;
}

export function circle(radius: number, x = 0, y = 0): Path2D {
  const path = new Path2D();
  path.arc(x, y, radius, 0, FULL_CIRCLE);
  return path;
}

export function fill(pen: Pen, path: Path2D, style: string | CanvasGradient): void {
  pen.fillStyle = style;
  pen.fill(path);
}

export function stroke(pen: Pen, path: Path2D, style: string, width: number): void {
  pen.strokeStyle = style;
  pen.lineWidth = width;
  pen.lineJoin = 'round';
  pen.stroke(path);
}

/** A disc whose colours run evenly from its centre to its edge. */
export function glow(pen: Pen, radius: number, colors: readonly string[], x = 0, y = 0): void {
  const gradient = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [index, color] of colors.entries()) gradient.addColorStop(index / (colors.length - 1), color);
  fill(pen, circle(radius, x, y), gradient);
}

/** The game's look: a dark plate, tinted from below, with a neon edge. `color` is #rrggbb. */
export function plate(pen: Pen, path: Path2D, color: string, reach: number): void {
  pen.save();
  pen.shadowColor = color;
  pen.shadowBlur = 12;
  stroke(pen, path, color, 2);
  pen.restore();
  const tint = pen.createLinearGradient(0, -reach, 0, reach);
  tint.addColorStop(0, `${color}14`);
  tint.addColorStop(1, `${color}80`);
  fill(pen, path, INK);
  fill(pen, path, tint);
  stroke(pen, path, color, 1.3);
  stroke(pen, path, '#ffffff70', 0.4);
}

export function lamp(pen: Pen, radius: number, color: string, x = 0, y = 0): void {
  glow(pen, 2.2 * radius, ['#fff', color, `${color}50`, `${color}00`], x, y);
}
