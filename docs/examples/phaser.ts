import { FrameMemory, ObjectPool } from 'framemem';
import { attachHud } from 'framemem/hud';
import * as Phaser from 'phaser';

const SHOW_TINTS = [0xff4a6e, 0xffb030, 0x40a8ff, 0xb060ff];
const YOUR_TINT = 0x30ff70;
/** Pixels per second squared. */
const GRAVITY = 700;

// An object pool takes no bytes from its arena, only its lifetime.
const memory = new FrameMemory({ frameBytes: 0, levelBytes: 0 });

/** Phaser calls `preUpdate` only while a gem is active, that is, while it is out of its pool. */
class Gem extends Phaser.GameObjects.Sprite {
  declare scene: GemScene;
  vx = 0;
  vy = 0;

  override preUpdate(_timeMs: number, deltaMs: number): void {
    const seconds = deltaMs / 1000;
    this.vy += GRAVITY * seconds;
    this.x += this.vx * seconds;
    this.y += this.vy * seconds;
    this.angle += this.vx * seconds;
    if (this.vy > 0 && this.y > this.scene.scale.height + this.height) this.scene.gems.release(this);
  }
}

class GemScene extends Phaser.Scene {
  gems!: ObjectPool<Gem>;

  create(): void {
    if (!this.textures.exists('gem')) this.drawGemTexture();

    const park = (gem: Gem): Gem => gem.setActive(false).setVisible(false);
    this.gems = new ObjectPool({
      name: 'gems',
      arena: memory.level,
      capacity: 400,
      prewarm: 400,
      create: () => park(this.add.existing(new Gem(this, 0, 0, 'gem'))),
      reset: park,
      dispose: (gem) => gem.destroy(),
    });
    this.events.once('shutdown', () => memory.unloadLevel());

    this.time.addEvent({ delay: 20, loop: true, callback: () => this.spout() });
    this.input.on('pointerdown', ({ x, y }: Phaser.Input.Pointer) => {
      for (let gem = 0; gem < 60; gem++) this.toss(x, y, Math.random() * 360, 80 + Math.random() * 260, YOUR_TINT);
    });
  }

  override update(): void {
    memory.endTick();
  }

  private toss(x: number, y: number, degrees: number, speed: number, tint: number): void {
    const gem = this.gems.tryAcquire();
    if (!gem) return; // All are out. The HUD shows the refusal.
    gem.setActive(true).setVisible(true).setPosition(x, y).setTint(tint);
    gem.vx = Math.cos(Phaser.Math.DegToRad(degrees)) * speed;
    gem.vy = Math.sin(Phaser.Math.DegToRad(degrees)) * speed;
  }

  private spout(): void {
    const { width, height } = this.scale;
    const degrees = -90 + 12 * Math.sin(this.time.now / 500) + Phaser.Math.FloatBetween(-6, 6);
    const speed = Math.sqrt(2 * GRAVITY * height * Phaser.Math.FloatBetween(0.55, 0.9));
    this.toss(width / 2, height, degrees, speed, Phaser.Utils.Array.GetRandom(SHOW_TINTS));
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
  scene: GemScene,
  backgroundColor: 0x070918,
  scale: { mode: Phaser.Scale.RESIZE },
  audio: { noAudio: true },
  banner: false,
});
attachHud({ memory, collapsed: innerWidth < 700 });

document.querySelector('button')?.addEventListener('click', () => game.scene.getScenes()[0]?.scene.restart());

// For a look from the console.
Object.assign(window, { game, memory });
