import type { Arena } from 'framemem';
import { compileEffects } from './effects.js';
import { FlowField } from './flow-field.js';
import { compileGems } from './gems.js';
import { compileHorde } from './horde.js';
import { compilePlayer } from './player.js';
import { makeTables, type Tables } from './tables.js';
import { ARRIVALS, HORDE } from './tuning.js';
import { compileWeapons } from './weapons.js';

export const LEVEL_BYTES = 4 << 20;

export interface Game {
  tables: Tables;
  /** Takes the way that the player wants to go. Call `endTick()` after it. */
  tick(towardX: number, towardY: number): void;
}

export function buildGame(arena: Arena): Game {
  const tables = makeTables(arena);
  const { enemies, crowd } = tables;
  const { tile, level, kills } = tables.players.columns;
  const flow = new FlowField();
  const player = compilePlayer(tables);
  const effects = compileEffects(tables);
  const gems = compileGems(tables);
  const horde = compileHorde(tables, flow, effects, gems);
  const weapons = compileWeapons(tables, effects);
  player.enter(1);

  function tick(towardX: number, towardY: number): void {
    player.walk(towardX, towardY);
    flow.leadTo(tile[0]);
    horde.summon(Math.min(ARRIVALS + level[0], HORDE - enemies.count), kills[0] + enemies.count);
    crowd.rebuild();
    player.endure();
    weapons.attack();
    weapons.flyShots();
    weapons.flyMissiles();
    horde.jostle();
    horde.march();
    gems.attract();
    effects.fadeSparks();
    effects.raiseDigits();
  }

  return { tables, tick };
}
