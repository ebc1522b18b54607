import type { Rows } from '../../core/pool/rows.js';
import { formatCount } from '../../profiler/format.js';
import { element, Label, setAttribute } from '../dom.js';
import { Cell, formatValue, isColorColumn } from './cell.js';
import { BY_ROW, type Order, type Scan } from './scan.js';

export const PAGE_ROWS = 10;

/** A column's heading, which sorts by it, and shows its range. */
class Heading {
  readonly root: HTMLElement;
  private readonly lowest = new Label();
  private readonly highest = new Label();
  private readonly nans = new Label();

  constructor(
    name: string,
    private readonly hasRange: boolean,
    sort: () => void,
  ) {
    const lines = [this.lowest, this.highest].map(({ node }) => element('span', { class: 'muted' }, node));
    const title = element('b', {}, name);
    const control = element('button', { type: 'button' }, title, ...lines, element('em', {}, this.nans.node));
    control.addEventListener('click', sort);
    this.root = element('th', { scope: 'col' }, control);
  }

  showRange(lowest: number, highest: number, nanCount: number): void {
    const isKnown = this.hasRange && lowest <= highest;
    this.lowest.set(isKnown ? `min ${formatValue(lowest)}` : '');
    this.highest.set(isKnown ? `max ${formatValue(highest)}` : '');
    this.nans.set(nanCount > 0 ? `${formatCount(nanCount)} NaN` : '');
  }
}

/** The HTML table for one page of one pool's rows. */
export class Sheet {
  readonly root: HTMLElement;
  /** The row number's, and then each column's. */
  private readonly headings: Heading[];
  private readonly lines: Cell[][];

  constructor(
    private readonly table: Rows,
    sortBy: (column: number) => void,
  ) {
    const columns = Object.entries(table.columns).map(([name, column]) => ({
      name,
      isColor: isColorColumn(name, column),
    }));
    const all = [{ name: 'row', isColor: false }, ...columns];
    this.headings = all.map(({ name, isColor }, at) => new Heading(name, !isColor, () => sortBy(at + BY_ROW)));
    this.lines = Array.from({ length: PAGE_ROWS }, () => all.map(({ isColor }) => new Cell(isColor)));
    const line = (cells: { root: HTMLElement }[]): HTMLElement => element('tr', {}, ...cells.map(({ root }) => root));
    this.root = element(
      'table',
      {},
      element('thead', {}, line(this.headings)),
      element('tbody', {}, ...this.lines.map(line)),
    );
  }

  show(scan: Scan, rows: readonly number[], order: Order): void {
    const columns = Object.values(this.table.columns);
    const direction = order.descending ? 'descending' : 'ascending';
    for (const [at, heading] of this.headings.entries()) {
      const column = at + BY_ROW;
      setAttribute(heading.root, 'aria-sort', column === order.column ? direction : 'none');
      if (column !== BY_ROW) heading.showRange(scan.lowest[column], scan.highest[column], scan.nanCounts[column]);
    }
    for (const [place, cells] of this.lines.entries()) {
      const row = rows.at(place);
      cells[0].show(row);
      for (let column = 0; column < columns.length; column++) {
        cells[column + 1].show(row === undefined ? row : columns[column][row]);
      }
    }
  }
}
