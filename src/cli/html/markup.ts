/** Text that is already HTML. Anything else is escaped on its way into a page. */
export class Markup {
  constructor(readonly text: string) {}
}

export type Content = Markup | string | number | false | undefined | Content[];

function render(content: Content): string {
  if (content instanceof Markup) return content.text;
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === false || content === undefined) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export const html = (parts: TemplateStringsArray, ...contents: Content[]): Markup =>
  new Markup(parts.map((part, index) => part + render(contents[index])).join(''));

/** A titled card, or nothing if there is no body. */
export const card = (title: string, hint: Content, body: Content): Content =>
  body && html`<section><h2>${title}</h2>${hint && html`<p class="hint">${hint}</p>`}${body}</section>`;

/** A table, or nothing if there are no rows. A heading that starts with ">" is that of a column of figures. */
export function table(headings: string[], rows: Content[][] = []): Content {
  if (rows.length === 0) return undefined;
  const kind = (column: number): string => (headings[column].startsWith('>') ? 'figure' : 'words');
  const label = (column: number): string => headings[column].replace(/^>/, '');
  const head = headings.map((_, column) => html`<th class="${kind(column)}">${label(column)}</th>`);
  const cell = (content: Content, column: number): Content =>
    html`<td class="${kind(column)}" data-label="${label(column)}">${content}</td>`;
  const body = rows.map((row) => html`<tr>${row.map(cell)}</tr>`);
  return html`<div class="scroll" tabindex="0"><table><thead><tr>${head}</tr></thead><tbody>${body}</tbody></table></div>`;
}

export const meter = (share: number, kind = 'game'): Markup =>
  html`<span class="meter"><i class="${kind}" style="width:${(Math.min(1, share || 0) * 100).toFixed(1)}%"></i></span>`;

export const noticeList = (notices: string[]): Content =>
  notices.length > 0 && html`<ul class="notices">${notices.map((notice) => html`<li>${notice}</li>`)}</ul>`;
