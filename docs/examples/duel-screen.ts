// What one player sees in the rollback example.
import { type Arena, compileKernel, compileSpawner, Pool, type Rows } from 'framemem';
import { kill } from 'framemem/formulas';
import { PoolSprites } from 'framemem/pixi';
import { Application, Texture } from 'pixi.js';
import { type BODY, FIELD } from './duel.js';
import { paintGlow } from './glow.js';
import type { Peer } from './peer.js';

/** `arena` is for the chart of rollbacks, which must not be rolled back itself. */
export async function createScreen(peer: Peer, section: Element, arena: Arena) {
  const canvas = section.querySelector('canvas') as HTMLCanvasElement;
  const app = new Application();
  await app.init({
    canvas,
    width: FIELD,
    height: FIELD,
    resolution: 1.5 * devicePixelRatio,
    background: 0x070918,
    autoStart: false,
  });

  const columns = { x: Float32Array, y: Float32Array, height: Float32Array };
  const bars = new Pool(arena, { name: 'bars', capacity: FIELD, columns });
  const addBar = compileSpawner(bars, (bar, ticks: number) => {
    bar.height = ticks;
  });
  const scroll = compileKernel(bars, (bar) => {
    bar.x--;
    if (bar.x < -FIELD / 2) kill(bar);
  });
  const chart = new PoolSprites({
    pool: bars,
    texture: Texture.WHITE,
    columns: { x: 'x', y: 'y', scaleY: 'height' },
    anchor: 1,
    tint: 0xff4a6e,
    position: { x: FIELD, y: FIELD },
    scale: { x: 2, y: 3 },
  });
  app.stage.addChild(chart);

  // They read the columns at each draw, so a rollback needs no word to them.
  const { sparks, shots, ships } = peer.duel;
  const texture = Texture.from(paintGlow());
  for (const pool of [sparks, shots, ships] as Rows<typeof BODY>[]) {
    const roles = { x: 'x', y: 'y', scale: 'size', color: 'color' } as const;
    app.stage.addChild(new PoolSprites({ pool, texture, columns: roles, anchor: 0.5, blendMode: 'add' }));
  }

  let rollbacks = 0;
  let longest = 0;
  const [score, status] = section.querySelectorAll('output');
  return {
    canvas,
    draw: (): void => app.render(),

    /** Call it once a tick, with how many ticks the game has just run again. */
    chartTick(replayed: number): void {
      scroll();
      if (replayed > 0) addBar(1, replayed);
      bars.sweep();
      rollbacks += Math.sign(replayed);
      longest = Math.max(longest, replayed);
    },

    writeText(): void {
      const guessing = peer.isWaiting ? 'waiting for input' : `${Math.max(0, peer.tick - peer.heard)} guessed`;
      score.value = ships.columns.score.join(' : ');
      status.value = `Tick ${peer.tick}, ${guessing}\n${rollbacks} rollbacks, the longest of ${longest} ticks`;
    },
  };
}
