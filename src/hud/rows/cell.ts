import type { TypedArray } from '../../core/typed-arrays.js';
import { element, Label, setAttribute } from '../dom.js';

/** Nothing in a schema marks a colour, so the name must. */
export const isColorColumn = (name: string, column: TypedArray): boolean =>
  /Int32|Uint32/.test(column[Symbol.toStringTag]) && /colou?r|tint|rgba/i.test(name);

/** Whole numbers in full, and others to six digits, or to as many as keep a fraction from looking whole. */
export function formatValue(value: number): string {
  if (Number.isSafeInteger(value)) return String(value);
  const roundedTo = (digits: number): number => Number(value.toPrecision(digits));
  if (Number.isInteger(value)) return roundedTo(6).toExponential();
  let digits = 6;
  while (Number.isInteger(roundedTo(digits))) digits++;
  return String(roundedTo(digits));
}

/** 0xAABBGGRR as CSS writes it. */
const formatColor = (bits: number): string =>
  `#${[0, 8, 16, 24].map((shift) => ((bits >>> shift) & 0xff).toString(16).padStart(2, '0')).join('')}`;

/** One value in the table of rows. */
export class Cell {
  readonly root: HTMLElement;
  private readonly text = new Label();
  private readonly swatch: HTMLElement | undefined;

  constructor(isColor: boolean) {
    this.swatch = isColor ? element('i', { class: 'swatch' }) : undefined;
    this.root = element('td', {}, this.swatch ?? '', this.text.node);
  }

  /** Undefined leaves it blank. */
  show(value: number | undefined): void {
    const { swatch } = this;
    const text = value === undefined ? '' : swatch ? formatColor(value) : formatValue(value);
    if (text === this.text.node.data) return;
    this.text.set(text);
    setAttribute(this.root, 'data-nan', String(Number.isNaN(value)));
    if (!swatch) return;
    swatch.style.color = text;
    swatch.style.visibility = text ? '' : 'hidden';
  }
}
