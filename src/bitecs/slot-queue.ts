/** A first-in-first-out ring of integers. Its owner never pushes more than the ring holds. */
export class SlotQueue {
  size = 0;
  private head = 0;

  constructor(private readonly ring: Int32Array) {}

  push(slot: number): void {
    const { ring } = this;
    const tail = this.head + this.size++;
    ring[tail < ring.length ? tail : tail - ring.length] = slot;
  }

  shift(): number {
    const { ring, head } = this;
    this.head = head + 1 < ring.length ? head + 1 : 0;
    this.size--;
    return ring[head];
  }
}
