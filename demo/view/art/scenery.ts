import { Arena, Random } from 'framemem';
import { Frame } from '../../game/frames.js';
import { circle, FULL_CIRCLE, fill, glow, INK, type Pen, picture, polygon, stroke } from './pen.js';

/** So that a picture is the same each time that it is drawn. */
const seeded = (seed: number): Random => new Random(new Arena({ bytes: 256 }), seed);

/** Darkens a ball towards its lower right. */
function shade(pen: Pen, radius: number): void {
  const night = pen.createRadialGradient(
    -0.5 * radius,
    -0.55 * radius,
    0.1 * radius,
    -0.3 * radius,
    -0.3 * radius,
    1.3 * radius,
  );
  night.addColorStop(0, `${INK}00`);
  night.addColorStop(0.6, `${INK}90`);
  night.addColorStop(1, `${INK}f8`);
  fill(pen, circle(radius + 0.5), night);
}

function rings(pen: Pen, from: number, to: number): void {
  const random = seeded(3);
  for (let radius = 122; radius < 186; radius += 2) {
    const path = new Path2D();
    path.ellipse(0, 0, radius, 0.24 * radius, 0, from, to);
    stroke(pen, path, `rgb(130 150 230 / ${random.between(4, 34)}%)`, 1.3);
  }
}

/** Dim on purpose: nothing here may be taken for a thing that hurts. */
export const SCENERY = {
  [Frame.Cloud]: picture(128, 128, (pen) => {
    const random = seeded(7);
    for (let puff = 0; puff < 110; puff++) {
      const radius = random.between(6, 26);
      const angle = random.between(0, 628) / 100;
      const distance = random.between(0, 62 - radius);
      glow(
        pen,
        radius,
        ['#ffffff0c', '#ffffff07', '#ffffff00'],
        distance * Math.cos(angle),
        distance * Math.sin(angle),
      );
    }
  }),
  [Frame.RingedPlanet]: picture(372, 228, (pen) => {
    const random = seeded(5);
    pen.rotate(-0.32);
    glow(pen, 112, ['#4a6cff', '#4a6cff', '#4a6cff', '#4a6cffb0', '#4a6cff60', '#4a6cff00']);
    rings(pen, Math.PI, FULL_CIRCLE);
    pen.save();
    pen.clip(circle(92));
    for (let y = -110; y < 92; y += random.between(3, 12)) {
      const band = new Path2D();
      band.ellipse(0, y + 400, 600, 400, 0, 0, FULL_CIRCLE);
      fill(pen, band, `hsl(${random.between(215, 245)} 52% ${random.between(36, 48)}%)`);
    }
    pen.restore();
    shade(pen, 92);
    rings(pen, 0, Math.PI);
  }),
  [Frame.Rock]: picture(72, 72, (pen) => {
    const random = seeded(11);
    const corners = Array.from({ length: 11 }, (_, corner) => {
      const radius = random.between(25, 34);
      return [radius * Math.cos((corner * FULL_CIRCLE) / 11), radius * Math.sin((corner * FULL_CIRCLE) / 11)];
    });
    fill(pen, polygon(corners.flat()), '#505050');
    for (const [index, corner] of corners.entries()) {
      const facet = polygon([...corner, ...corners[(index + 1) % 11], index < 5 ? 6 : -7, index < 5 ? 5 : -6]);
      fill(pen, facet, `hsl(0 0% ${48 - 0.7 * (corner[0] + corner[1]) + random.between(-6, 6)}%)`);
    }
  }),
  [Frame.Sun]: picture(300, 300, (pen) => {
    glow(pen, 150, ['#fff', '#fff', '#e0c8ff', '#8f5cff90', '#5a2fd038', '#3a1fa014', '#3a1fa000']);
    pen.globalCompositeOperation = 'lighter';
    pen.save();
    pen.rotate(0.35);
    pen.scale(1, 0.07);
    glow(pen, 150, ['#fff', '#c9a8ffc0', '#7a4cff50', '#5a2fd000']);
    pen.restore();
    pen.globalCompositeOperation = 'source-over';
    fill(pen, circle(58), '#030208');
  }),
};
