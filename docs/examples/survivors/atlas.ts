import { CanvasSource, Rectangle, Texture } from 'pixi.js';

type Pen = CanvasRenderingContext2D;

export type Atlas = Record<'enemies' | 'gems' | 'digits', Texture[]> &
  Record<'player' | 'shot' | 'missile' | 'spark', Texture>;

const RESOLUTION = 2;

function fill(pen: Pen, color: string, path: string): void {
  const shape = new Path2D(path);
  pen.fillStyle = color;
  pen.stroke(shape);
  pen.fill(shape);
}

/** Paints every picture side by side on one canvas. */
export function paintAtlas(): Atlas {
  const canvas = Object.assign(document.createElement('canvas'), { width: 1024, height: 64 });
  const source = new CanvasSource({ resource: canvas, resolution: RESOLUTION });
  const pen = canvas.getContext('2d') as Pen;
  Object.assign(pen, { strokeStyle: '#000', lineWidth: 1.5, font: 'bold 11px sans-serif', textAlign: 'center' });
  let left = 0;

  /** `paint` draws round 0, 0. */
  function frame(width: number, height: number, paint: () => void): Texture {
    pen.setTransform(RESOLUTION, 0, 0, RESOLUTION, RESOLUTION * (left + width / 2), (RESOLUTION * height) / 2);
    paint();
    left += width + 1;
    return new Texture({ source, frame: new Rectangle(left - width - 1, 0, width, height) });
  }

  /** Each layer is a colour and an SVG path. */
  const picture = (width: number, height: number, ...layers: [color: string, path: string][]): Texture =>
    frame(width, height, () => {
      for (const [color, path] of layers) fill(pen, color, path);
    });

  const atlas: Atlas = {
    enemies: [
      picture(18, 12, ['#a06cf0', 'M0-4 2-2 8-4 6 3 3 1 0 5-3 1-6 3-8-4-2-2z']),
      picture(14, 20, ['#58b868', 'M-6 8V-2A6 6 0 0 1 6-2V8L3 6 0 8-3 6z'], ['#ffe', 'M-4-3h2v2h-2zM2-3h2v2h-2z']),
      picture(22, 26, ['#e05848', 'M-9 11-10-3-8-12-4-7H4L8-12 10-3 9 11z'], ['#fd4', 'M-6-3l4 2h-4zM6-3l-4 2h4z']),
    ],
    gems: ['#50d0ff', '#60ffc0', '#ff80e0'].map((color) => picture(10, 12, [color, 'M0-5 4 0 0 5-4 0z'])),
    digits: Array.from('0123456789', (digit) =>
      frame(10, 12, () => {
        pen.fillStyle = '#fff';
        pen.strokeText(digit, 0, 4);
        pen.fillText(digit, 0, 4);
      }),
    ),
    player: picture(
      22,
      30,
      ['#f4f8ff', 'M-8 13-4-2H4L8 13z'],
      ['#ffd0a0', 'M-4-6H5V0H-4z'],
      ['#3c8cff', 'M-9-5-3-7-4-14 4-7 10-5z'],
    ),
    shot: picture(40, 5, ['#ffe070', 'M-19 0 15-1.5 19 0 15 1.5z']),
    missile: picture(10, 10, ['#70f0ff', 'M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0']),
    spark: picture(6, 6, ['#ff9840', 'M-2-2h4v4h-4z']),
  };
  source.update();
  return atlas;
}
