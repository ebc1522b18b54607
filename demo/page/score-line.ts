import { Arena, TextBuilder } from 'framemem';
import { ENEMY_TYPES } from '../game/content/enemies.js';
import { LEVELS } from '../game/content/levels.js';
import type { Game } from '../game/game.js';
import { multiplierOf, Phase } from '../game/state.js';
import { byId } from './dom.js';

const NO_BOSS = -1;

/** The score, the stock of ships and bombs, and the boss's health. */
export class ScoreLine {
  private readonly builder = new TextBuilder(new Arena({ name: 'score', bytes: 1024 }));
  private readonly node = byId('score').appendChild(new Text());
  private readonly bossBar = byId<HTMLProgressElement>('boss-health');
  private text = '';
  private lives = -1;
  private bombs = -1;
  private bossHealth = NO_BOSS;

  constructor(private readonly game: Game) {}

  update(): void {
    const { state } = this.game;
    // A template string would be new in every frame. This is the same string until a digit changes.
    const text = this.builder.clear().int(state.score, 8).text(' ×').int(multiplierOf(state.gems)).toString();
    if (text !== this.text) this.node.data = this.text = text;

    if (state.lives !== this.lives || state.bombs !== this.bombs) this.showStock(state.lives, state.bombs);
    const bossHealth = state.phase === Phase.Boss ? state.bossHealth : NO_BOSS;
    if (bossHealth === this.bossHealth) return;
    this.bossHealth = bossHealth;
    this.bossBar.max = ENEMY_TYPES[LEVELS[state.level].boss].health;
    this.bossBar.value = bossHealth;
    byId('boss').hidden = bossHealth === NO_BOSS;
  }

  private showStock(lives: number, bombs: number): void {
    this.lives = lives;
    this.bombs = bombs;
    for (const [id, count] of Object.entries({ lives, bombs })) {
      byId(id).replaceChildren(...Array.from({ length: count }, () => document.createElement('i')));
      byId(id).ariaLabel = `${count} ${id}`;
    }
  }
}
