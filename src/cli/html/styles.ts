export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #f4f5f8; --card: #ffffff; --text: #171b26; --muted: #5d6679; --rule: #e3e6ed;
  --blue: #2563d9; --teal: #0b8f83; --orange: #e07800; --red: #cf2447; --violet: #7a4fd6; --green: #13794a;
  --pink: #d6409f; --olive: #7c8a00; --brown: #96602e;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1118; --card: #171b26; --text: #e8ebf2; --muted: #98a1b5; --rule: #292f3f;
    --blue: #6aa5ff; --teal: #3fd0c0; --orange: #ffab40; --red: #ff6b86; --violet: #b196ff; --green: #57d698;
    --pink: #ff8ad0; --olive: #c3d24a; --brown: #c99668;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.45 system-ui, sans-serif; }
main { max-width: 1160px; margin: auto; padding: 28px 20px 48px; display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
body { overflow-wrap: break-word; }
h1, h2, p, figure { margin: 0; }
a { color: var(--blue); white-space: nowrap; }
h1 { font-size: 22px; text-wrap: pretty; line-height: 1.3; letter-spacing: -0.01em; margin: 6px 0 8px; }
h2 { font-size: 16px; }
code, .place { font: 12.5px/1.5 ui-monospace, Menlo, Consolas, monospace; }
.brand { color: var(--blue); font-weight: 700; font-size: 12px; letter-spacing: 0.08em; text-transform: uppercase; }
.hint, .place, small, th { color: var(--muted); }
section, .tile { background: var(--card); border: 1px solid var(--rule); border-radius: 10px; padding: 16px 18px; }
section > .hint { margin: 2px 0 12px; }

.pictured { display: flex; flex-wrap: wrap; gap: 10px; align-items: end; }
.pictured > div { flex: 1 1 520px; min-width: 0; margin-right: 10px; align-self: start; }
figure { flex: 0 1 224px; max-width: calc(50% - 5px); }
figure img { display: block; width: 100%; max-height: 240px; object-fit: contain; border: 1px solid var(--rule); border-radius: 6px; }
figcaption { color: var(--muted); font-size: 12px; }
.lead { font-size: 16px; margin-bottom: 6px; }

.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(200px, 1fr)); gap: 14px; }
.tile > strong { display: block; font-size: 28px; line-height: 1.35; letter-spacing: -0.02em; }
.tile small { font-size: 12.5px; }
.tile :is(.better, .worse, .same) { margin-left: 6px; }
.notices { margin: 0; padding: 10px 18px 10px 32px; border-radius: 10px;
  background: color-mix(in srgb, var(--orange) 10%, var(--card)); border: 1px solid color-mix(in srgb, var(--orange) 35%, var(--card)); }

.scroll { max-height: 640px; overflow: auto; }
table { width: 100%; border-collapse: collapse; }
th { position: sticky; top: 0; background: var(--card); font-size: 12px; font-weight: 600; white-space: nowrap; }
th, td { padding: 7px 10px; text-align: left; vertical-align: baseline; unicode-bidi: isolate; }
td { border-top: 1px solid var(--rule); }
:is(th, td):first-child { padding-left: 0; }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
td b { unicode-bidi: isolate; }
/* Only a word that is longer than its whole cell is broken. */
td.words { max-width: 620px; }
td > small { display: block; }
.line { display: grid; grid-template-columns: minmax(4ch, max-content) minmax(0, 1fr); gap: 10px; align-items: baseline; margin: 2px 0; }
.line > .place { text-align: right; user-select: none; }
.line code { margin-right: 6px; }
.makes, .tag { display: inline-block; }
.tag { padding: 0 7px; border-radius: 9px; font-size: 12px; background: color-mix(in srgb, var(--blue) 14%, transparent); }
.read { color: var(--orange); }
.better, .within { color: var(--green); font-weight: 600; }
.worse, .over { color: var(--red); font-weight: 600; }
.whole { white-space: nowrap; }
.phrase { display: inline-block; }
.same { color: var(--muted); }

.meter { display: inline-flex; width: 90px; height: 8px; margin-left: 6px; border-radius: 4px; background: var(--rule); overflow: hidden; }
.owners { display: flex; gap: 2px; height: 14px; margin: 12px 0 8px; border-radius: 7px; overflow: hidden; }
.key { display: flex; flex-wrap: wrap; gap: 2px 20px; margin-bottom: 10px; }
.key i { display: inline-block; width: 10px; height: 10px; margin-right: 6px; border-radius: 3px; }
i.game { background: var(--violet); }
i.package-0 { background: var(--teal); }
i.package-1 { background: var(--orange); }
i.package-2 { background: var(--blue); }
i.package-3 { background: var(--pink); }
i.package-4 { background: var(--olive); }
i.package-5 { background: var(--red); }
i.package-other { background: var(--brown); }
i.browser { background: var(--muted); }
i.time { background: var(--blue); }

button { font: inherit; color: var(--blue); background: none; border: 1px solid var(--rule); border-radius: 6px; padding: 3px 10px; cursor: pointer; }
button:hover { border-color: var(--blue); }
td button { padding: 0 8px; white-space: nowrap; }
.zoom { float: right; display: flex; gap: 6px; margin-left: 12px; }
.uplot { position: relative; font-family: inherit; }
.uplot + .uplot { margin-top: 8px; }
.u-title { font-size: 13px; font-weight: 600; text-align: left; }
.u-legend { width: auto; margin: 0 0 0 auto; font-size: 12px; text-align: right; font-variant-numeric: tabular-nums; }
.u-legend :is(th, td) { position: static; padding: 0 3px; border: 0; font-weight: 400; }
.u-legend .u-marker { width: 10px; height: 10px; border-radius: 3px; border-width: 5px !important; }
.u-legend .u-series:first-child .u-marker { display: none; }
.u-select { background: color-mix(in srgb, var(--blue) 18%, transparent); }
@media (min-width: 860px) { #timeline .u-legend { position: absolute; top: 0; right: 0; } }
@media (max-width: 760px) {
  main { padding-inline: 10px; }
  h1 { font-size: 19px; }
  section, .tile { padding: 12px; }
  .tiles { grid-template-columns: repeat(2, minmax(0, 1fr)); gap: 10px; }
  .tile > strong { font-size: 22px; }
  .zoom { float: none; flex-wrap: wrap; margin: 0 0 10px; }
  /* Each row becomes a block, with its figures labelled below its words. */
  .scroll :is(table, tbody) { display: block; }
  .scroll thead { display: none; }
  .scroll tr { display: flex; flex-wrap: wrap; gap: 2px 14px; padding: 8px 0; border-top: 1px solid var(--rule); }
  .scroll td { min-width: 0; max-width: 100%; padding: 0; border: 0; }
  .scroll td:first-child:not(:has(button)) { flex-basis: 100%; }
  .scroll .figure::before { content: attr(data-label) " "; color: var(--muted); font-size: 12px; }
  .whole { white-space: normal; }
  .meter { display: none; }
}
@media print { .scroll { max-height: none; } .zoom { display: none; } }
`;
