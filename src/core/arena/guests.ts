import { pinned } from '../pinned.js';
import type { Resident, Residents } from './residents.js';

/** A game that makes more than this without an unload is probably dropping them. */
const CROWD = 32;

/** Lists a guest that is about to be used, unless it is listed. */
export const visit = /* @__PURE__ */ pinned((residents: Residents, guest: Resident): void => {
  if (residents.guests.has(guest)) return;
  residents.guests.add(guest);
  residents.add(guest);
});

/** Lists new guests. */
export function arrive(residents: Residents, guests: readonly Resident[]): void {
  if (residents.guests.size >= CROWD) residents.dismissIdleGuests();
  for (const guest of guests) visit(residents, guest);
}
