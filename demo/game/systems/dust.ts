import { Mote } from '../../storage/items.js';
import type { MoteSource } from '../../storage/storage.js';
import { alongX, alongY, HALF_TURN } from '../angles.js';
import { opaque } from '../frames.js';
import { hash, MAX_RANDOM, Random } from '../random.js';
import type { Scene } from '../state.js';
import { CENTRE_X, px } from '../units.js';

const CENTRE_Y = px(330);
const RADIUS = px(430);
const SITES = 1024;
const MIN_LIFE_TICKS = 24;
/** From the core outwards. All are cool and none is bright, so that bullets stand out however thick the dust gets. */
const COLORS = [0x9fc4e8, 0x6aaee8, 0x3d9be0, 0x2f7fe0, 0x3566dd, 0x4a55d6, 0x5f48c9, 0x6b3fb5].map(opaque);

/** Places along a spiral arm, as triples of distance, heading and colour. */
const ARM = new Int32Array(3 * SITES);
const layout = new Random();
for (let site = 0; site < SITES; site++) {
  const along = (site + 0.5) / SITES;
  const stray = layout.between(-1000, 1000) / 1000;
  ARM[3 * site] = RADIUS * along ** 0.8;
  ARM[3 * site + 1] = -4600 * along ** 0.55 + 620 * stray ** 3 + 90 * stray;
  ARM[3 * site + 2] = COLORS[Math.min(COLORS.length - 1, Math.floor(6 * along + 3 * Math.abs(stray) ** 2))];
}

/** The stress particles form a slowly turning galaxy. Each costs one hash and two sines to make. */
class Galaxy implements MoteSource {
  serial = 0;
  turn = 0;
  private readonly mote = new Mote();

  next(): Mote {
    const { mote } = this;
    this.serial = (this.serial + 1) & MAX_RANDOM;
    // Slices of one hash pick the place, the arm, the scatter and the life.
    const bits = hash(this.serial, 0);
    const site = 3 * (bits & (SITES - 1));
    const heading = ARM[site + 1] + this.turn + ((bits >> 10) & 1) * HALF_TURN;
    const x = alongX(heading, ARM[site]);
    const y = alongY(heading, ARM[site]);
    mote.x = CENTRE_X + x + ((bits >> 9) & 0x7ff) - 0x400;
    mote.y = CENTRE_Y + y + ((bits >> 16) & 0x7ff) - 0x400;
    mote.vx = ((bits >> 11) & 63) - 32 - (y >> 9);
    mote.vy = ((bits >> 15) & 63) - 32 + (x >> 9);
    mote.life = MIN_LIFE_TICKS + (bits >> 23);
    mote.color = ARM[site + 2];
    return mote;
  }
}

const galaxy = new Galaxy();

/** Moves the dust and tops it up, which also fills a new one. */
export function swirlDust({ state, storage }: Scene): void {
  galaxy.serial = state.lastMote;
  galaxy.turn = state.ticks;
  storage.dust.advance(galaxy);
  state.lastMote = galaxy.serial;
}
