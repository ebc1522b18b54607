export const PRESSES = ['pointerdown', 'mousedown', 'touchstart', 'click', 'dblclick', 'contextmenu'];

/**
 * Keeps the HUD's input and the game's apart. Releases and pointer moves always pass, so that no key or drag sticks, and so
 * does every key that the focused control has no use for.
 */
export function separateInput(root: HTMLElement): void {
  // Games cancel the last two, which would keep the HUD from scrolling.
  for (const type of [...PRESSES, 'wheel', 'touchmove']) {
    root.addEventListener(type, (event) => event.stopPropagation(), { passive: true });
  }
  // A clicked button would take the focus, and then the game's fire key would press it again.
  root.addEventListener('mousedown', (event) => event.preventDefault());
  root.addEventListener('keydown', (event) => {
    const presses = event.target instanceof HTMLButtonElement && (event.key === ' ' || event.key === 'Enter');
    if (presses || event.key === 'Tab') event.stopPropagation();
  });
}
