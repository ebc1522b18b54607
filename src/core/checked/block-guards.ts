import { MemoryCorruptionError } from '../errors.js';
import type { CallSiteTracker } from './call-site-tracker.js';
import { describeDamage, findDamage, poison, type Views } from './poison.js';

/** Checked mode for a `BlockPool`. Free blocks and the guard after each block are all poison, so links are kept here. */
export class BlockGuards {
  private damage: string | undefined = undefined;
  // One entry for each block that was ever out.
  private readonly isOpen: boolean[] = [];
  private readonly links: number[] = [];
  private readonly sites: (string | undefined)[] = [];

  constructor(
    private readonly arena: Views & { readonly tracker: CallSiteTracker | undefined },
    private readonly pool: { label: string; name: string; blockBytes: number },
    private readonly start: number,
    private readonly stride: number,
  ) {}

  /** Zeroes a block that is handed out. */
  open(index: number): void {
    const { arena } = this;
    const { name, blockBytes } = this.pool;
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
    poison(this.arena, offset, offset + this.pool.blockBytes);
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

  check(): void {
    for (let index = 0; index < this.isOpen.length; index++) this.inspect(index);
    const { damage } = this;
    this.damage = undefined;
    if (damage) throw new MemoryCorruptionError(damage);
  }

  private inspect(index: number): void {
    const { label, blockBytes } = this.pool;
    const offset = this.start + index * this.stride;
    const open = this.isOpen[index];
    const at = findDamage(this.arena, open ? offset + blockBytes : offset, offset + this.stride);
    if (at >= 0) this.damage ??= describeDamage(label, at, open, this.sites[index]);
  }
}
