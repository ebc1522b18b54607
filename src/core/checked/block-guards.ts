import type { BlockPool } from '../allocators/block-pool.js';
import { MemoryCorruptionError } from '../errors.js';
import { describeDamage, findDamage, poison } from './poison.js';

/** Checked mode for a `BlockPool`. Free blocks and the guard after each block are all poison, so links are kept here. */
export class BlockGuards {
  private damage: string | undefined = undefined;
  // One entry for each block that was ever out.
  private readonly isOpen: boolean[] = [];
  private readonly links: number[] = [];
  private readonly sites: (string | undefined)[] = [];

  constructor(
    private readonly pool: BlockPool,
    private readonly start: number,
    private readonly stride: number,
  ) {}

  /** Zeroes a block that is handed out. */
  open(index: number): void {
    const { arena, name, blockBytes } = this.pool;
    const offset = this.start + index * this.stride;
    if (index < this.isOpen.length) this.inspect(index);
    else poison(arena, offset, offset + this.stride);
    arena.u8.fill(0, offset, offset + blockBytes);
    this.isOpen[index] = true;
    this.sites[index] = arena.tracker?.record(name, blockBytes);
  }

  close(index: number, link: number): void {
    const offset = this.start + index * this.stride;
    this.inspect(index);
    poison(this.pool.arena, offset, offset + this.pool.blockBytes);
    this.isOpen[index] = false;
    this.links[index] = link;
  }

  closeAll(): void {
    for (let index = 0; index < this.isOpen.length; index++) this.close(index, 0);
  }

  linkOf(index: number): number {
    return this.links[index];
  }

  siteOf(index: number): string | undefined {
    return this.sites[index];
  }

  takeDamage(): string | undefined {
    const { damage } = this;
    this.damage = undefined;
    return damage;
  }

  check(): void {
    for (let index = 0; index < this.isOpen.length; index++) this.inspect(index);
    if (this.damage) throw new MemoryCorruptionError(this.takeDamage());
  }

  private inspect(index: number): void {
    const { arena, label, blockBytes } = this.pool;
    const offset = this.start + index * this.stride;
    const open = this.isOpen[index];
    const at = findDamage(arena, open ? offset + blockBytes : offset, offset + this.stride);
    if (at >= 0) this.damage ??= describeDamage(label, at, open, this.sites[index]);
  }
}
