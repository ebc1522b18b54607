/** The parts of an arena that belong to pools, lists and their kin. The rest of what is in use is the game's own. */
export class ClaimedRanges {
  /** Starts and ends in turn, ascending. It never shrinks, so that refilling it makes no garbage. */
  readonly edges: number[] = [];
  edgeCount = 0;

  add(from: number, to: number): void {
    const { edges, edgeCount } = this;
    if (edgeCount === 0 || edges[edgeCount - 1] < from) {
      edges[edgeCount] = from;
      this.edgeCount += 2;
    }
    edges[this.edgeCount - 1] = to;
  }

  freeFrom(offset: number): void {
    const { edges } = this;
    while (this.edgeCount > 0 && edges[this.edgeCount - 2] >= offset) this.edgeCount -= 2;
    if (this.edgeCount > 0) edges[this.edgeCount - 1] = Math.min(edges[this.edgeCount - 1], offset);
  }
}
