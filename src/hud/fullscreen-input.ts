import { PRESSES } from './input.js';

type Point = MouseEvent | Touch;

function holds(node: Element, { clientX, clientY }: Point): boolean {
  const { left, right, top, bottom } = node.getBoundingClientRect();
  return clientX >= left && clientX < right && clientY >= top && clientY < bottom;
}

/** The toolbar comes first, so it wins over what has scrolled behind it. A row outside its list is not there. */
const controlAt = (root: HTMLElement, point: Point): Element | undefined =>
  [...root.querySelectorAll('button, .graph')].find(
    (control) => holds(control, point) && holds(control.parentElement as Element, point),
  );

/** The spike list and then the whole HUD, as far as they overflow and lie under the point. */
const scrollersAt = (root: HTMLElement, point: Point): Element[] =>
  [...root.querySelectorAll('.spikes'), root].filter((it) => it.scrollHeight > it.clientHeight && holds(it, point));

/** The open pool's rows, which scroll sideways, if they lie under the point. */
const sheetAt = (root: HTMLElement, point: Point): Element | undefined =>
  [...root.querySelectorAll('.sheet')].find((it) => holds(it, point));

function scroll(scrollers: Element[], pixels: number): void {
  for (const scroller of scrollers) {
    const before = scroller.scrollTop;
    scroller.scrollTop += pixels;
    if (scroller.scrollTop !== before) return;
  }
}

/**
 * A fullscreen canvas gets all input, even where the HUD is drawn over it. This takes the clicks, wheel turns and drags
 * that were aimed at the HUD, and passes them on. Returns its stop.
 */
export function reachThroughFullscreen(root: HTMLElement): () => void {
  let dragged: Element[] = [];
  let draggedSheet: Element | undefined;
  let lastTouch: Point;

  function take(event: Event): void {
    if (!event.isTrusted || document.pointerLockElement) return;
    const point = event instanceof MouseEvent ? event : (event as TouchEvent).changedTouches[0];
    if (event.type === 'touchstart') [dragged, draggedSheet, lastTouch] = [[], undefined, point];
    if (!holds(root, point)) return;
    const control = controlAt(root, point);
    const scrollers = scrollersAt(root, point);
    const sheet = sheetAt(root, point);
    const isOurs = scrollers.length > 0 || sheet || (control && event.type !== 'wheel');
    if (!isOurs) return;
    event.stopPropagation();
    if (event.type === 'touchstart') [dragged, draggedSheet] = [scrollers, sheet];
    else if (event instanceof WheelEvent) {
      scroll(scrollers, event.deltaY);
      sheet?.scrollBy(event.deltaX, 0);
    } else if (event.type === 'click') {
      control?.dispatchEvent(new MouseEvent('click', { clientX: point.clientX, detail: (event as MouseEvent).detail }));
    }
  }

  function drag(event: TouchEvent): void {
    if (dragged.length === 0 && !draggedSheet) return;
    event.stopPropagation();
    const point = event.changedTouches[0];
    scroll(dragged, lastTouch.clientY - point.clientY);
    draggedSheet?.scrollBy(lastTouch.clientX - point.clientX, 0);
    lastTouch = point;
  }

  const listening = new AbortController();
  const options = { capture: true, signal: listening.signal };
  for (const type of [...PRESSES, 'wheel']) addEventListener(type, take, options);
  addEventListener('touchmove', drag, options);
  return () => listening.abort();
}
