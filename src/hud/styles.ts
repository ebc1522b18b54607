import { COLORS, FONT, GRAPH_HEIGHT, LANES } from './theme.js';

const { panel, well, line, text, muted, calm, warn, gc } = COLORS;

/**
 * The host's rules are important, because a page's own rules would otherwise win over them. Figures that change sit in
 * contained boxes of a fixed size, so that rewriting one lays out nothing else.
 */
export const STYLES = `
:host { all: initial !important; display: block !important; }
:host([data-corner]) {
  position: fixed !important; z-index: 2147483647 !important; pointer-events: none !important;
  width: min(340px, 100vw - 16px) !important;
}
:host([data-corner^=top]) { top: 8px !important; }
:host([data-corner^=bottom]) { bottom: 8px !important; }
:host([data-corner$=left]) { left: 8px !important; }
:host([data-corner$=right]) { right: 8px !important; }
:host([data-corner]) .hud { max-height: calc(100dvh - 16px); overflow-y: auto; overscroll-behavior: contain; box-shadow: 0 6px 24px #0008; }
.scrolls { pointer-events: auto; }
.scrolls > header { position: sticky; top: -6px; bottom: -8px; z-index: 1; margin-inline: -10px; padding-inline: 6px; background: ${panel}; }
:host([data-corner^=bottom]) :is(.lower, .takes) { order: -1; }
:host([data-corner]) .collapsed { width: fit-content; }
:host([data-corner$=right]) .collapsed { margin-left: auto; }
* { box-sizing: border-box; scrollbar-width: thin; scrollbar-color: ${line} transparent; }
[hidden] { display: none !important; }
.hud {
  display: flex; flex-direction: column; gap: 8px; padding: 6px 10px 8px; direction: ltr; contain: content;
  background: ${panel}; color: ${text}; border: 1px solid ${line}; border-radius: 10px; color-scheme: dark;
  font: 11px/16px ${FONT}; font-variant-numeric: tabular-nums; user-select: none; -webkit-user-select: none;
}
.hud > * { flex: none; }
.collapsed { padding-bottom: 6px; }
.collapsed > :not(header), .collapsed .tool, .hud:not(.collapsed) :is(.brief, .recording) { display: none; }
.graph, .spikes:not(:empty), .breakdown { pointer-events: auto; }
button { all: unset; box-sizing: border-box; cursor: pointer; border-radius: 6px; touch-action: manipulation; -webkit-tap-highlight-color: transparent; pointer-events: auto; }
button:hover { background: ${line}; }
:focus-visible { outline: 2px solid ${text}; outline-offset: -2px; }
svg { width: 14px; height: 14px; fill: currentColor; flex: none; }
.muted, .heading { color: ${muted}; }
.name, .tile > *, .verdict { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; min-width: 0; }

header { display: flex; align-items: center; gap: 2px; margin: 0 -4px -2px; }
.toggle { display: flex; align-items: center; gap: 4px; min-width: 28px; height: 28px; padding: 0 6px 0 2px; font-weight: 700; flex: none; }
.toggle svg { color: ${muted}; }
.collapsed .toggle svg { rotate: -90deg; }
.collapsed .title { display: none; }
.brief { white-space: nowrap; }
.recording:not(:empty) { padding: 0 4px 0 6px; font-size: 10px; font-weight: 600; white-space: nowrap; color: ${warn}; }
.verdict { margin-right: auto; padding: 2px 8px; border-radius: 10px; font-size: 10px; font-weight: 600; color: ${muted}; background: ${well}; }
.verdict[data-level=low] { color: ${calm}; box-shadow: inset 0 0 0 1px ${calm}66; }
.verdict[data-level=high] { color: ${panel}; background: ${warn}; }
.tool { display: grid; place-items: center; width: 28px; height: 28px; color: ${muted}; flex: none; }
.tool:hover { color: ${text}; }
.tool[data-on=true] { color: ${panel}; background: ${text}; }

.takes { border: 0; padding: 0; }
.takes:empty { display: none; }
.take { display: flex; align-items: center; gap: 4px; padding-block: 1px; }
.take .name { flex: 1; }
.take b { color: ${warn}; font-weight: 600; }
.take.saved b { color: ${muted}; }
.action { flex: none; min-width: 54px; padding: 3px 6px; text-align: center; box-shadow: inset 0 0 0 1px ${line}; }

.tiles { display: grid; grid-template-columns: 1fr 1.35fr 1fr; gap: 4px; }
.tile { height: 56px; padding: 5px 0 5px 6px; border-radius: 6px; background: ${well}; contain: strict; }
.tile .muted { font-size: 10px; line-height: 12px; }
.tile .figure { font-size: 17px; line-height: 22px; font-weight: 650; }
.tile[data-level=high] { box-shadow: inset 0 0 0 1px ${warn}; }
.tile[data-level=high] .figure { color: ${warn}; }
.tile[data-words=true] .figure { font-size: 11px; }

.graph { position: relative; height: ${GRAPH_HEIGHT}px; border-radius: 6px; cursor: crosshair; touch-action: pan-y; -webkit-tap-highlight-color: transparent; contain: size layout; }
.graph:focus-visible { outline-offset: 1px; }
canvas { will-change: transform; display: block; width: 100%; height: 100%; border-radius: 6px; }
.lane { position: absolute; left: 3px; padding: 0 3px; border-radius: 3px; font-size: 9px; line-height: 12px; color: ${muted}; background: ${well}d9; white-space: nowrap; pointer-events: none; }
.lane.time { top: ${LANES.flags}px; }
.lane.gc { top: ${LANES.flags + LANES.time + 2}px; color: ${gc}; }
.lane.heap { top: ${LANES.flags + LANES.time + LANES.gc + 2}px; }

.percentiles { display: grid; grid-template-columns: repeat(5, 1fr); height: 28px; margin-top: -2px; text-align: center; white-space: nowrap; contain: strict; }
.percentiles .muted { font-size: 10px; line-height: 12px; }
.heading { font-size: 10px; }
section > .heading:not(.row) { display: flex; justify-content: space-between; gap: 8px; white-space: nowrap; }
section, footer { border-top: 1px solid ${line}; padding-top: 5px; }
.heading b { color: ${text}; font-weight: 600; }
.spikes { height: 132px; margin: 2px -4px 0; overflow-y: auto; contain: strict; }
.spikes:empty::before { content: 'None'; display: block; padding-top: 54px; text-align: center; color: ${muted}; }
.spike { display: grid; grid-template-columns: minmax(50px, max-content) minmax(52px, max-content) minmax(0, 1fr); column-gap: 6px; width: 100%; padding: 2px 4px; border-radius: 4px; }
.evidence { grid-column: 1 / -1; font-size: 10px; line-height: 13px; overflow-wrap: anywhere; }
.spike .length { color: ${warn}; font-weight: 600; text-align: right; }
.spike[aria-current=true] { background: ${line}; }

.lower { display: flex; flex-direction: column; gap: 8px; }
.lower:not(:has(> :not([hidden]))) { display: none; }
.row { display: flex; flex-wrap: wrap; column-gap: 4px; font-size: 10px; }
.label { min-width: 0; font-size: 11px; overflow-wrap: anywhere; }
.cells { position: relative; flex: none; width: 208px; height: 16px; margin-left: auto; white-space: nowrap; }
.cells > * { position: absolute; top: 0; right: 0; width: 52px; height: 16px; text-align: right; contain: strict; }
.cells > :nth-child(1) { right: 156px; }
.cells > :nth-child(2) { right: 104px; }
.cells > :nth-child(3) { right: 52px; }
.allocator { padding-bottom: 3px; contain: content; }
.allocator[data-level=high] .label, .allocator[data-level=high] .suggested { color: ${warn}; font-weight: 600; }
.bar { position: relative; height: 4px; background: ${line}; contain: strict; }
.bar > * { position: absolute; top: 0; left: 0; width: 0; height: 4px; }
.fill { background: ${calm}; }
.peak { border-right: 2px solid ${text}; }
.allocator[data-level=high] .fill { background: repeating-linear-gradient(90deg, ${warn} 0 6px, ${panel} 6px 8px); }

.opener { text-decoration: underline dotted ${muted}; text-underline-offset: 2px; border-radius: 2px; }
.action[aria-disabled=true] { color: ${muted}; opacity: 0.6; cursor: default; background: none; }
.sheet { height: 218px; margin-block: 4px; overflow: auto hidden; overscroll-behavior-x: contain; pointer-events: auto; border-radius: 6px; background: ${well}; contain: strict; }
table { min-width: 100%; border-spacing: 0; color: inherit; font: inherit; font-size: 10px; line-height: 15px; text-align: right; white-space: nowrap; }
th { padding: 0; font-weight: 400; text-align: right; vertical-align: top; border-bottom: 1px solid ${line}; }
th button { display: grid; grid-template-rows: 16px repeat(3, 12px); min-width: 68px; width: 100%; padding: 2px 6px; line-height: 12px; border-radius: 0; }
th b { line-height: 16px; }
th span, th em { font-size: 9px; }
th[aria-sort=ascending] b::after { content: ' ↑'; color: ${calm}; }
th[aria-sort=descending] b::after { content: ' ↓'; color: ${calm}; }
td { height: 15px; padding: 0 6px; }
tr > :first-child { position: sticky; left: 0; width: 0; color: ${muted}; background: ${well}; border-right: 1px solid ${line}; }
th:first-child button { min-width: 44px; }
th em, td[data-nan=true] { color: ${warn}; font-style: normal; font-weight: 700; }
td[data-nan=true] { background: ${warn}22; }
.swatch { float: left; width: 10px; height: 10px; margin: 2px 4px 0 0; box-shadow: inset 0 0 0 5px currentColor, 0 0 0 1px ${muted}; }
td:has(.swatch) { min-width: 86px; }

.breakdown { overflow-wrap: anywhere; }
.cause { margin: 4px 0; padding: 4px 8px; border-left: 2px solid ${warn}; border-radius: 0 4px 4px 0; background: ${well}; }
.cause b { color: ${warn}; }
.fact { display: flex; justify-content: space-between; gap: 12px; }
.fact > :last-child { flex: none; }
.breakdown .group { margin-top: 5px; }
.notices { white-space: pre-line; overflow-wrap: anywhere; color: ${warn}; }
.notices:not([data-any=true]) { position: absolute; }
footer { display: flex; justify-content: space-between; gap: 8px; height: 22px; font-size: 10px; color: ${muted}; white-space: nowrap; contain: strict; }
footer b { color: ${text}; font-weight: 600; }
.hud:not(.collapsed) { container-type: inline-size; }
@container (width < 315px) { .title { display: none; } .tile .muted { font-size: 9px; } }
@media (pointer: coarse) { .tool, .toggle { height: 36px; } .spike { padding-block: 4px; } .spikes { height: 150px; } .action { padding-block: 8px; } .opener { min-width: 44px; padding-block: 5px; } }
`;
