import { formatBytes } from '../../profiler/index.js';
import { groupBy, sumOf } from '../lists.js';
import { type AllocatingFunction, labelOf, totalBytes } from '../profile-data.js';
import { isMostlyBoxed } from './figures.js';
import type { Findings } from './findings.js';

/** Less garbage than this gets no sentence at the top, and no advice. */
export const NOTABLE_BYTES_PER_FRAME = 1000;
const NOTABLE_SHARE = 0.05;
/** Making more than this takes time in itself, however short the collections are. */
const HARMLESS_BYTES_PER_SECOND = 10e6;
const HARMLESS_SHARE_OF_TIME = 0.01;
/** A slower device, or a faster display, needs the rest of the frame. */
const HARMLESS_SHARE_OF_FRAME = 1 / 4;

const REMEDIES: Record<string, string> = {
  object: 'Write a temporary result into an object that you reuse, and pool objects that live for some frames.',
  array: 'Loop over the source, or refill an array that you keep, in place of making a new one.',
  splice: 'It returns a new array, so swap the last item into the gap and pop(), or compact the list in one loop.',
  sort: 'V8 copies an array in order to sort it, so sort less often, or keep it in order with an insertion sort.',
  parsing: 'It builds every object anew, so parse or clone less often, or copy the fields into objects that you keep.',
  match: 'Each match is a new array, so match once and keep the result, or use test().',
  getImageData: 'Each call returns new pixels, so read them once and keep them, or read a smaller area.',
  encode: 'Use encodeInto(), with an array that you keep.',
  leak: 'Unless a level or a cache is still filling, find the list, map or listener that keeps these, and remove them from it.',
  'larger array': 'An array that is new or emptied has to grow again, so keep its length, and count what is in use.',
  closure: 'Define the function once, outside the frame, and pass what it needs as arguments.',
  'bound function': 'Bind once, when the object is made, and keep the result.',
  string: 'Build text only when its value changes, and use numbers as keys.',
  'map entry': 'Adding and deleting keys rebuilds the table, so index an array by a small integer.',
  'set entry': 'Adding and deleting members rebuilds the table, so keep a flag on each item.',
  iterator: 'Loop with an index, and read elements by index in place of destructuring.',
  promise: 'Keep await and then() out of code that runs in every frame, and poll a flag.',
  'typed array': 'Make it once and refill it, and pass an offset in place of a subarray.',
  'boxed number': 'Keep fractions in typed arrays, not in new objects, and pass and return fewer of them in hot loops.',
  call: 'Give the callee less to do: call it only when something changed, reuse what it made, or pass it an object to fill.',
};
/** Built-ins that cannot be given anything to refill, so that the usual remedy for what they make does not apply. */
const BUILT_INS: [kind: string, makes: RegExp, code: RegExp][] = [
  ['splice', /^array/, /\.splice\(/],
  ['sort', /^array/, /\.sort\(/],
  ['parsing', /^object/, /\b(JSON\.parse|structuredClone)\(/],
  ['match', /^(array|object)/, /\.(exec|match)\(/],
  ['getImageData', /^typed array|getImageData/, /\.getImageData\(/],
  ['encode', /^typed array/, /\.encode\(/],
];
/** Where framemem is the remedy, if the garbage does harm. */
const WITH_FRAMEMEM: Record<string, string> = {
  object: " For thousands of one shape, framemem's Pool keeps them in typed arrays.",
  'typed array': " If its size varies and it dies with the frame, take it from framemem's frame arena.",
};

/** Whether neither the pauses nor the allocating cost a frame, nor would if the page ran at the display's full rate. */
export const isGarbageHarmless = ({ pauses, spikes, statistics, bytesPerFrame, bytesAre }: Findings): boolean =>
  bytesAre === 'counted' &&
  (1000 * bytesPerFrame) / statistics.budgetMs < HARMLESS_BYTES_PER_SECOND &&
  pauses.totalMs < HARMLESS_SHARE_OF_TIME * statistics.frames * statistics.budgetMs &&
  pauses.longestMs < HARMLESS_SHARE_OF_FRAME * statistics.budgetMs &&
  !spikes.some(({ isCollection }) => isCollection);

function kindOf(makes: string, code: string): string {
  const [builtIn] = BUILT_INS.find(([, made, call]) => made.test(makes) && call.test(code)) ?? [];
  return builtIn ?? (makes.startsWith('result of') ? 'call' : makes);
}

/** Whether most of what a function makes survives, and so is no garbage. */
export function mostlyLeaks(it: AllocatingFunction, { profile, bytesPerFrame, bytesPerSecond }: Findings): boolean {
  const leak = profile?.leaks.find((other) => other.worker === it.worker && labelOf(other) === labelOf(it));
  return !!leak && leak.bytesPerSecond > ((totalBytes(it) / bytesPerFrame) * bytesPerSecond) / 2;
}

const kindsIn = (it: AllocatingFunction): string[] => [
  ...(isMostlyBoxed(it) ? ['boxed number'] : []),
  ...it.lines.flatMap(({ makes, code }) => makes.map((made) => kindOf(made, code))),
];

/** The usual remedy for each kind of allocation that matters, with the game's functions that it is for. */
export function adviceOn(findings: Findings): { kind: string; where: string; remedy: string }[] {
  const { profile, bytesPerFrame } = findings;
  if (!profile?.functions.length) return [];
  const least = Math.max(NOTABLE_BYTES_PER_FRAME, NOTABLE_SHARE * bytesPerFrame);
  const wasteful = profile.functions.filter((it) => !mostlyLeaks(it, findings));
  const garbage = [
    ...wasteful.flatMap((it) => (it.origin === 'game' ? kindsIn(it).map((kind) => ({ kind, it })) : [])),
    ...profile.callers.map((it) => ({ kind: 'call', it })),
  ].filter(({ kind, it }) => totalBytes(it) >= least && Object.hasOwn(REMEDIES, kind));
  const leaks = profile.leaks.flatMap((it) => (it.file ? { kind: 'leak', it } : []));
  const advice = [...groupBy([...leaks, ...garbage], ({ kind }) => kind)].map(([kind, group]) => ({
    kind,
    where: [...new Set(group.map(({ it }) => it.name))].join(', '),
    remedy: `${REMEDIES[kind]}${isGarbageHarmless(findings) ? '' : (WITH_FRAMEMEM[kind] ?? '')}`,
  }));
  const uncalled = wasteful.filter(({ origin, calledFrom }) => origin === 'package' && !calledFrom);
  const bytes = sumOf(uncalled, totalBytes);
  const remedy = `About ${formatBytes(bytes)} a frame is made under no call of yours, so give it fewer objects to update and draw.`;
  return bytes < least ? advice : [...advice, { kind: "a library's own loop", where: uncalled[0].packageName, remedy }];
}
