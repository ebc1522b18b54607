/** A soft white dot, 24 pixels wide. */
export function paintGlow(): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement('canvas'), { width: 24, height: 24 });
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const gradient = context.createRadialGradient(12, 12, 2, 12, 12, 12);
  gradient.addColorStop(0, '#fff');
  gradient.addColorStop(0.3, '#fff5');
  gradient.addColorStop(1, '#fff0');
  context.fillStyle = gradient;
  context.fillRect(0, 0, 24, 24);
  return canvas;
}
