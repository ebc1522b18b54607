export type { AllocatingFunction, AllocatingLine, Leak } from '../cli/profile-data.js';
export { type PageProfile, type ProfileOptions, profilePage } from './profile-page.js';
