import { styleText } from 'node:util';

type Style = Parameters<typeof styleText>[0];

/** Text with a style, which is applied only after the text has been made safe and padded. */
export type Cell = string | [text: string, style: Style];

/** Spells out the characters with which a page could move the cursor, start a line or turn the text around. */
export const asText = (text: string): string =>
  text.replace(
    /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );

const hasColors = (): boolean => process.stdout.isTTY === true && process.stdout.hasColors();
const paint = (text: string, style?: Style): string => (style && hasColors() ? styleText(style, text) : text);

export const line = (text: string, style?: Style): string => paint(asText(text), style);

/** Indented columns. `align` has an "l" or an "r" for each. */
export function table(align: string, rows: Cell[][]): string[] {
  const texts = rows.map((row) => row.map((cell) => asText(typeof cell === 'string' ? cell : cell[0])));
  const widths = [...align].map((_, column) => Math.max(...texts.map((row) => row[column]?.length ?? 0)));
  return rows.map((row, index) => {
    const cells = row.map((cell, column) => {
      const text = texts[index][column];
      const width = column === row.length - 1 && align[column] === 'l' ? 0 : widths[column];
      const padded = align[column] === 'r' ? text.padStart(width) : text.padEnd(width);
      return paint(padded, typeof cell === 'string' ? undefined : cell[1]);
    });
    return `  ${cells.join('  ')}`.trimEnd();
  });
}

/** A heading and its lines, or nothing if there are no lines. */
export const section = (heading: string, lines: string[]): string[] =>
  lines.length > 0 ? ['', line(heading, 'bold'), ...lines] : [];

export function noticeLines(notices: string[]): string[] {
  const items = notices.map((notice) => line(`  - ${notice}`, 'yellow'));
  return section('Notes', items);
}
