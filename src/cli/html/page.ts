import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import type { ChartData } from './chart-data.js';
import { type Content, html, Markup } from './markup.js';
import { STYLES } from './styles.js';

const read = (specifier: string): Promise<string> =>
  readFile(createRequire(import.meta.url).resolve(specifier), 'utf8');

/** A whole page in one file. Its policy lets only its own script run, and lets nothing load. */
export async function page(title: string, body: Content, data: ChartData): Promise<string> {
  // These modules import only types, so that they can be joined as they are.
  const sources = ['uplot/dist/uPlot.iife.min.js', '../../profiler/format.js', './charts.js'];
  const call =
    "drawCharts(uPlot, { formatBytes, formatMoment, formatMs }, JSON.parse(document.getElementById('data').text));";
  const script = [...(await Promise.all(sources.map(read))), call].join('\n').replaceAll('\r', '');
  const hash = createHash('sha256').update(script).digest('base64');
  const json = JSON.stringify(data).replaceAll('<', '\\u003c');
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="generator" content="framemem">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'sha256-${hash}'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<style>${new Markup((await read('uplot/dist/uPlot.min.css')) + STYLES)}</style>
</head>
<body>
<main>${body}</main>
<script type="application/json" id="data">${new Markup(json)}</script>
<script type="module">${new Markup(script)}</script>
</body>
</html>
`.text;
}
