import { reachThroughFullscreen } from './fullscreen-input.js';
import { STYLES } from './styles.js';

export const CORNERS = ['top-left', 'top-right', 'bottom-left', 'bottom-right'] as const;
export type HudCorner = (typeof CORNERS)[number];

/** Elements that draw none of their children. */
const CHILDLESS = 'canvas, video, img, iframe, svg';

/** The HUD's element in the page: docked or floating, and above whatever goes fullscreen. */
export class Host {
  private readonly element = document.createElement('framemem-hud');
  /** Holds the HUD's place in the page while it is inside a fullscreen element. */
  private readonly placeholder = document.createComment('framemem HUD');
  private readonly sizes = new ResizeObserver(() => this.noteOverflow());
  private stopReaching: (() => void) | undefined = undefined;

  constructor(
    private readonly panel: HTMLElement,
    private readonly parent: Element | undefined,
    private readonly corner: HudCorner,
  ) {
    // A constructed style sheet in a shadow root needs no permission from a content security policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    const shadow = this.element.attachShadow({ mode: 'open' });
    shadow.adoptedStyleSheets = [sheet];
    shadow.append(panel);
    (parent ?? document.body ?? document.documentElement).append(this.element);
    for (const part of [panel, ...panel.children]) this.sizes.observe(part);
    document.addEventListener('fullscreenchange', this.place);
    this.place();
  }

  dispose(): void {
    document.removeEventListener('fullscreenchange', this.place);
    this.stopReaching?.();
    this.sizes.disconnect();
    this.placeholder.remove();
    this.element.remove();
  }

  /** A floating HUD lets the pointer through to the game, but one that must scroll needs the wheel and touches. */
  private noteOverflow(): void {
    const { panel } = this;
    panel.classList.toggle('scrolls', panel.scrollHeight > panel.clientHeight);
  }

  private readonly place = (): void => {
    const { element, placeholder } = this;
    this.stopReaching?.();
    element.removeAttribute('popover');
    placeholder.replaceWith(element);
    const { fullscreenElement } = document;
    const isCovered = fullscreenElement !== null && !fullscreenElement.contains(element);
    if (this.parent && !isCovered) delete element.dataset.corner;
    else element.dataset.corner = this.corner;
    if (!isCovered || !element.isConnected) return;

    // The browser sends input only to what is inside the fullscreen element.
    if (fullscreenElement.matches(CHILDLESS) || fullscreenElement.shadowRoot) {
      this.stopReaching = reachThroughFullscreen(this.panel);
    } else {
      element.replaceWith(placeholder);
      fullscreenElement.append(element);
    }
    // Only a popover is drawn above a fullscreen element.
    element.popover = 'manual';
    element.showPopover?.();
  };
}
