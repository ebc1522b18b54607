import { dropFocus } from '../dom.js';

/** The path also reaches into the HUD's shadow tree. */
const buttonOf = (event: Event): HTMLButtonElement | undefined =>
  event.composedPath().find((target) => target instanceof HTMLButtonElement);

/** A finger that moves further than this is scrolling, zooming or changing its mind. */
const TAP_PIXELS = 16;

const hasStayed = (start: Touch | undefined, end: Touch): boolean =>
  start !== undefined && Math.hypot(end.clientX - start.clientX, end.clientY - start.clientY) <= TAP_PIXELS;

/** A browser makes no click from a tap while another finger is down, and in a fight one always is. */
function clickWithAnyFinger(): void {
  let severalFingers = false;
  const starts = new Map<number, Touch>();
  const noteStart = ({ touches, changedTouches }: TouchEvent): void => {
    severalFingers = touches.length > 1;
    if (!severalFingers) starts.clear();
    for (const touch of changedTouches) starts.set(touch.identifier, touch);
  };
  addEventListener('touchstart', noteStart, { capture: true, passive: true });
  addEventListener('touchend', (event) => {
    const button = buttonOf(event);
    if (!severalFingers || !button) return;
    // Once any finger has dragged, the event cannot be cancelled. No click of the browser's follows then.
    if (event.cancelable) event.preventDefault();
    if ([...event.changedTouches].some((touch) => hasStayed(starts.get(touch.identifier), touch))) button.click();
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
