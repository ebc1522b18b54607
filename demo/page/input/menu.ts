import { findAll } from '../dom.js';

const canBePressed = (button: HTMLElement): boolean => button.offsetParent !== null && !button.closest('[inert]');

/** Moves the focus by `step` through the buttons that show, starting from the screen's main one. It wraps around. */
export function moveFocus(step: number): void {
  const buttons = findAll('button').filter(canBePressed);
  const focused = buttons.indexOf(document.activeElement as HTMLElement);
  const from = focused >= 0 ? focused : buttons.findIndex((button) => button.matches('.main'));
  buttons.at((from + step) % buttons.length)?.focus();
}

/** Returns false if no button has the focus. */
export function pressFocused(): boolean {
  const { activeElement } = document;
  if (!(activeElement instanceof HTMLButtonElement)) return false;
  activeElement.click();
  return true;
}
