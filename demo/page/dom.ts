/** An element that index.html is known to have. */
export const byId = <Type extends HTMLElement = HTMLElement>(id: string): Type => document.getElementById(id) as Type;

export const formatCount = (count: number): string => count.toLocaleString('en-US');

/** A clicked button gives up the focus, or the space bar would press it again in the middle of a fight. */
export function onPress(button: HTMLElement, action: () => void): void {
  button.addEventListener('click', (event) => {
    if (event.detail > 0) button.blur();
    action();
  });
}
