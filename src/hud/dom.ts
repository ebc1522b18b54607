/** Builds an element. Strings become text nodes, so nothing from the page is ever parsed as markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

export const box = (className: string, ...children: (Node | string)[]): HTMLDivElement =>
  element('div', { class: className }, ...children);

/** A button that ignores the second click of a double click, which would undo or repeat the first. */
export function button(className: string, content: Node | string, action: () => void): HTMLButtonElement {
  const node = element('button', { class: className, type: 'button' }, content);
  node.addEventListener('click', ({ detail }) => {
    if (detail <= 1) action();
  });
  return node;
}

/** Unlike `replaceChildren`, this leaves alone the children that stay, which must keep their order. So the focus stays. */
export function setChildren(parent: Element, children: readonly Element[]): void {
  for (const child of [...parent.children]) if (!children.includes(child)) child.remove();
  for (const [index, child] of children.entries()) {
    if (child.parentNode !== parent) parent.insertBefore(child, parent.children[index] ?? null);
  }
}

/** Text that is written only when it changes, which spares the browser a layout. */
export class Label {
  readonly node = document.createTextNode('');
  private text = '';

  set(text: string): void {
    if (text === this.text) return;
    this.text = text;
    this.node.data = text;
  }
}

export function setAttribute(node: Element, name: string, value: string): void {
  if (node.getAttribute(name) !== value) node.setAttribute(name, value);
}

/** A filled 16 by 16 icon. */
export function icon(outline: string): SVGElement {
  const svg = document.createElementNS('http://www.w3.org/2000/svg', 'svg');
  const path = document.createElementNS('http://www.w3.org/2000/svg', 'path');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('aria-hidden', 'true');
  path.setAttribute('d', outline);
  svg.append(path);
  return svg;
}

/** "1:05". */
export const formatClock = (ms: number): string =>
  `${Math.floor(ms / 60_000)}:${String(Math.floor(ms / 1000) % 60).padStart(2, '0')}`;
