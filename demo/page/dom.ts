/** An element that index.html is known to have. */
export const byId = <Type extends HTMLElement = HTMLElement>(id: string): Type => document.getElementById(id) as Type;

export const findAll = (selector: string): HTMLElement[] => [...document.querySelectorAll<HTMLElement>(selector)];

export const formatCount = (count: number): string => count.toLocaleString('en-US');

export const dropFocus = (): void => (document.activeElement as HTMLElement | null)?.blur();

/** Fills each `data-copy` element with the template that it names. */
export function copyTemplates(): void {
  for (const place of findAll('[data-copy]')) {
    place.append(byId<HTMLTemplateElement>(place.dataset.copy as string).content.cloneNode(true));
  }
}
