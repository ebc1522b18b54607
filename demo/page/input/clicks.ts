import { dropFocus } from '../dom.js';

/** The path also reaches into the HUD's shadow tree. */
const buttonOf = (event: Event): HTMLButtonElement | undefined =>
  event.composedPath().find((target) => target instanceof HTMLButtonElement);

function isOver(button: HTMLElement, { clientX, clientY }: Touch): boolean {
  const { left, right, top, bottom } = button.getBoundingClientRect();
  return clientX >= left && clientX <= right && clientY >= top && clientY <= bottom;
}

/** A browser makes no click from a tap while another finger is down, and in a fight one always is. */
function clickWithAnyFinger(): void {
  let severalFingers = false;
  const countFingers = ({ touches }: TouchEvent): void => {
    severalFingers = touches.length > 1;
  };
  addEventListener('touchstart', countFingers, { capture: true, passive: true });
  addEventListener('touchend', (event) => {
    const button = buttonOf(event);
    // A touch that scrolled or zoomed cannot be cancelled, and is no tap.
    if (!severalFingers || !button || !event.cancelable) return;
    event.preventDefault();
    if ([...event.changedTouches].some((touch) => isOver(button, touch))) button.click();
  });
}

/** The first half of a double click may bring up another screen. The second must not press what is now beneath it. */
function keepDoubleClicksOnOneScreen(): void {
  let firstButton: HTMLButtonElement | undefined;
  let firstScreen: string | undefined;
  const filter = (event: MouseEvent): void => {
    const { screen } = document.body.dataset;
    if (event.detail <= 1) [firstButton, firstScreen] = [buttonOf(event), screen];
    else if (screen !== firstScreen && buttonOf(event) !== firstButton) event.stopPropagation();
  };
  addEventListener('click', filter, { capture: true });
}

/** Makes every button on the page suit a game, so that a plain `click` listener is all that each one needs. */
export function adaptClicks(): void {
  clickWithAnyFinger();
  keepDoubleClicksOnOneScreen();
  // A button that kept the focus after a click would take the next Enter. A click made by a key has no `detail`.
  addEventListener('click', ({ detail }) => detail > 0 && dropFocus(), { capture: true });
}
