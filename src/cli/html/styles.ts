export const STYLES = `
:root {
  color-scheme: light dark;
  --page: #f4f5f8; --card: #ffffff; --text: #171b26; --muted: #5d6679; --rule: #e3e6ed;
  --blue: #2563d9; --teal: #0b8f83; --orange: #e07800; --red: #cf2447; --violet: #7a4fd6; --green: #13794a;
}
@media (prefers-color-scheme: dark) {
  :root {
    --page: #0e1118; --card: #171b26; --text: #e8ebf2; --muted: #98a1b5; --rule: #292f3f;
    --blue: #6aa5ff; --teal: #3fd0c0; --orange: #ffab40; --red: #ff6b86; --violet: #b196ff; --green: #57d698;
  }
}
* { box-sizing: border-box; }
body { margin: 0; background: var(--page); color: var(--text); font: 14px/1.45 system-ui, sans-serif; }
main { max-width: 1160px; margin: auto; padding: 28px 20px 48px; display: grid; grid-template-columns: minmax(0, 1fr); gap: 14px; }
h1, h2, p { margin: 0; overflow-wrap: anywhere; }
h1 { font-size: 22px; text-wrap: pretty; line-height: 1.3; letter-spacing: -0.01em; margin: 6px 0 8px; }
h2 { font-size: 16px; }
code, .place { font: 12.5px/1.5 ui-monospace, Menlo, Consolas, monospace; overflow-wrap: anywhere; }
.brand { color: var(--blue); font-weight: 700; font-size: 12px; letter-spacing: 0.08em; text-transform: uppercase; }
.hint, .place, small, th { color: var(--muted); }
section, .tile { background: var(--card); border: 1px solid var(--rule); border-radius: 10px; padding: 16px 18px; }
section > .hint { margin: 2px 0 12px; }

.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(220px, 1fr)); gap: 14px; }
.tile > strong { display: block; font-size: 28px; line-height: 1.35; letter-spacing: -0.02em; }
.tile small { font-size: 12.5px; }
.tile :is(.better, .worse, .same) { margin-left: 6px; }
.notices { margin: 0; padding: 10px 18px 10px 32px; border-radius: 10px; overflow-wrap: anywhere;
  background: color-mix(in srgb, var(--orange) 10%, var(--card)); border: 1px solid color-mix(in srgb, var(--orange) 35%, var(--card)); }

.scroll { max-height: 520px; overflow: auto; }
table { width: 100%; border-collapse: collapse; }
th { position: sticky; top: 0; background: var(--card); font-size: 12px; font-weight: 600; white-space: nowrap; }
th, td { padding: 7px 10px; text-align: left; vertical-align: baseline; unicode-bidi: isolate; }
td { border-top: 1px solid var(--rule); }
:is(th, td):first-child { padding-left: 0; }
.figure { text-align: right; white-space: nowrap; font-variant-numeric: tabular-nums; }
td b { overflow-wrap: anywhere; unicode-bidi: isolate; }
td small, td code { display: block; }
td code { margin-top: 2px; }
td code span { color: var(--muted); margin-right: 10px; user-select: none; }
.words:has(code) { min-width: 280px; }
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
i.package { background: var(--teal); }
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
@media (max-width: 600px) { .zoom { float: none; margin: 0 0 10px; } main { padding-inline: 10px; } }
@media print { .scroll { max-height: none; } .zoom { display: none; } }
`;
