import { compileKernel, compileSpawner, FrameMemory, type Level, Pool, packColor } from 'framemem';
import { cos, kill, mix, random, sin } from 'framemem/formulas';
import { attachHud } from 'framemem/hud';
import { PoolSprites } from 'framemem/phaser';
import * as Phaser from 'phaser';
import { paintGlow } from './glow.js';

const SHOW_COLORS = [0xff4a6e, 0xffb030, 0x40a8ff, 0xb060ff].map((rgb) => packColor(rgb));
const YOUR_COLOR = packColor(0x30ff70);
/** Pixels per second squared. */
const GRAVITY = 700;
const F = Float32Array;

const memory = new FrameMemory({ frameBytes: 0, levelBytes: 0 });

/** A level that ends when the scene stops, restarts or is removed. Other scenes' levels go on. */
function levelOf(scene: Phaser.Scene): Level {
  const level = memory.createLevel({ bytes: 1 << 20, name: `${scene.scene.key} scene` });
  const end = (): void => {
    scene.events.off('shutdown', end).off('destroy', end);
    level.dispose();
  };
  scene.events.on('shutdown', end).on('destroy', end);
  return level;
}

class SkyScene extends Phaser.Scene {
  private drift!: (seconds: number) => void;

  create(): void {
    const stars = new Pool(levelOf(this), { name: 'stars', capacity: 300, columns: { x: F, y: F, size: F } });
    const scatter = compileSpawner(stars, (star) => {
      star.x = random() * 2000;
      star.y = random() * 1200;
      star.size = mix(0.15, 0.5, random());
    });
    scatter(300);
    this.drift = compileKernel(stars, (star, dt: number) => {
      star.x = (star.x + 60 * star.size * dt) % 2000;
    });
    if (!this.textures.exists('glow')) this.textures.addCanvas('glow', paintGlow());
    this.add.existing(
      new PoolSprites(this, { pool: stars, texture: 'glow', columns: { x: 'x', y: 'y', scale: 'size' } }),
    );
  }

  override update(_timeMs: number, deltaMs: number): void {
    this.drift(deltaMs / 1000);
  }
}

class GemScene extends Phaser.Scene {
  private fall!: (seconds: number, bottom: number) => void;

  create(): void {
    if (!this.textures.exists('gem')) this.drawGemTexture();

    const columns = { x: F, y: F, vx: F, vy: F, angle: F, tint: Uint32Array };
    const gems = new Pool(levelOf(this), { name: 'gems', capacity: 5000, columns });
    const roles = { x: 'x', y: 'y', rotation: 'angle', color: 'tint' } as const;
    this.add.existing(new PoolSprites(this, { pool: gems, texture: 'gem', columns: roles }));

    this.fall = compileKernel(gems, (gem, dt: number, bottom: number) => {
      gem.vy += GRAVITY * dt;
      gem.x += gem.vx * dt;
      gem.y += gem.vy * dt;
      gem.angle += (gem.vx * dt) / 60;
      if (gem.vy > 0 && gem.y > bottom + 40) kill(gem);
    });
    const toss = compileSpawner(
      gems,
      (gem, x: number, y: number, aim: number, spread: number, least: number, most: number, tint: number) => {
        const heading = aim + spread * (random() - 0.5);
        const speed = mix(least, most, random());
        gem.x = x;
        gem.y = y;
        gem.vx = cos(heading) * speed;
        gem.vy = sin(heading) * speed;
        gem.tint = tint;
      },
    );
    const spout = (): void => {
      const { width, height } = this.scale;
      const aim = -Math.PI / 2 + 0.2 * Math.sin(this.time.now / 500);
      const speed = Math.sqrt(1.8 * GRAVITY * height);
      toss(2, width / 2, height, aim, 0.25, 0.75 * speed, speed, Phaser.Utils.Array.GetRandom(SHOW_COLORS));
    };
    this.time.addEvent({ delay: 20, loop: true, callback: spout });
    this.input.on('pointerdown', ({ x, y }: Phaser.Input.Pointer) =>
      toss(60, x, y, 0, 2 * Math.PI, 80, 340, YOUR_COLOR),
    );
  }

  override update(_timeMs: number, deltaMs: number): void {
    this.fall(deltaMs / 1000, this.scale.height);
  }

  private drawGemTexture(): void {
    const graphics = this.make.graphics();
    graphics.fillStyle(0xffffff).fillTriangle(14, 0, 0, 14, 14, 14);
    graphics.fillStyle(0xd0d0d0).fillTriangle(14, 0, 28, 14, 14, 14);
    graphics.fillStyle(0xb0b0b0).fillTriangle(14, 38, 0, 14, 14, 14);
    graphics.fillStyle(0x787878).fillTriangle(14, 38, 28, 14, 14, 14);
    graphics.generateTexture('gem', 28, 38).destroy();
  }
}

const game = new Phaser.Game({
  type: Phaser.WEBGL,
  scene: [new SkyScene({ key: 'sky', active: true }), new GemScene({ key: 'gem', active: true })],
  backgroundColor: 0x070918,
  scale: { mode: Phaser.Scale.RESIZE },
  audio: { noAudio: true },
  banner: false,
});
// Once for the whole game, after every scene's update. It sweeps all levels.
game.events.on('poststep', () => memory.endTick());
attachHud({ memory, collapsed: innerWidth < 700 });

for (const button of document.querySelectorAll('button')) {
  button.addEventListener('click', () => game.scene.getScene(button.value).scene.restart());
}

// For a look from the console.
Object.assign(window, { game, memory });
