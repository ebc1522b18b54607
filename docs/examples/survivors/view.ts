import { PoolSprites } from 'framemem/pixi';
import { type Application, Container, Graphics } from 'pixi.js';
import type { Atlas } from './atlas.js';
import { SIDE, TILE, WALLS } from './map.js';
import type { Tables } from './tables.js';
import { AURA_RADIUS, AURA_TICKS } from './tuning.js';

/** How much of the world the screen's diagonal shows. */
const DIAGONAL = 1300;

function paintWalls(): Graphics {
  const walls = new Graphics();
  WALLS.forEach((isWall, tile) => {
    if (isWall) walls.rect((tile % SIDE) * TILE + 1, Math.floor(tile / SIDE) * TILE + 1, TILE - 2, TILE - 2);
  });
  return walls.fill(0x36425a);
}

/** Returns a function to call once a frame, with the moment to draw: from -1, the tick before the last, to 0. */
export function buildView(app: Application, tables: Tables, atlas: Atlas): (timeOffset: number) => void {
  const { players, enemies, shots, missiles, gems, sparks, digits } = tables;
  const place = { x: 'x', y: 'y' } as const;
  const walking = { ...place, previousX: 'previousX', previousY: 'previousY', order: 'y' } as const;
  const flying = { ...place, vx: 'vx', vy: 'vy' } as const;
  const anchor = 0.5;
  const layers = [
    new PoolSprites({ pool: gems, texture: atlas.gems, columns: { ...place, frame: 'kind' }, anchor }),
    new PoolSprites({
      anchor,
      pools: [
        { pool: enemies, texture: atlas.enemies, columns: { ...walking, frame: 'kind' } },
        { pool: players, texture: atlas.player, columns: { ...walking, scaleX: 'facing' } },
      ],
    }),
    new PoolSprites({
      pool: sparks,
      texture: atlas.spark,
      columns: { ...flying, scale: 'size' },
      anchor,
      blendMode: 'add',
    }),
    new PoolSprites({ pool: shots, texture: atlas.shot, columns: { ...flying, rotation: 'angle' }, anchor }),
    new PoolSprites({ pool: missiles, texture: atlas.missile, columns: flying, anchor }),
    new PoolSprites({ pool: digits, texture: atlas.digits, columns: { ...place, frame: 'digit' }, anchor }),
  ];
  const aura = new Graphics().circle(0, 0, AURA_RADIUS).fill({ color: 0x60b0ff, alpha: 0.3 });
  const camera = app.stage.addChild(new Container({ children: [aura, paintWalls(), ...layers], isRenderGroup: true }));
  const { x, y, previousX, previousY, ticks } = players.columns;

  return (timeOffset) => {
    for (let index = 0; index < layers.length; index++) layers[index].timeOffset = timeOffset;
    const { width, height } = app.screen;
    aura.position.set(x[0] + (x[0] - previousX[0]) * timeOffset, y[0] + (y[0] - previousY[0]) * timeOffset);
    aura.alpha = 1 - (0.8 * (ticks[0] % AURA_TICKS)) / AURA_TICKS;
    camera.pivot.copyFrom(aura.position);
    camera.position.set(width / 2, height / 2);
    camera.scale.set(Math.sqrt(width * width + height * height) / DIAGONAL);
  };
}
